#pragma once

#include <memory>
#include <optional>
#include <string>

#include "client-cli/connection/identities.hpp"
#include "client-cli/connection/session.hpp"

namespace marienbad::client {

/// Who the user is on which server, and the session that follows from it. Every command is given one.
class Account {
public:
    Account(Loop& loop, Console& console, ServerAddress server, std::string ca_file, std::optional<std::string> name);

    /// Connects and signs in on first use, as a new guest if this name has no identity on this server.
    [[nodiscard]] Session& session();
    [[nodiscard]] Console& console() { return console_; }
    [[nodiscard]] Loop& loop() { return loop_; }
    [[nodiscard]] const std::string& name() const { return name_; }

    /// The address of a page, such as `/r/CODE`, as others should be given it.
    [[nodiscard]] std::string link(const std::string& path);
    /// The flags that a later command needs to be this player on this server again.
    [[nodiscard]] std::string flags() const;

    /// Unless a name was given, or this server has been visited.
    void ask_newcomers_name();
    void switch_server(const ServerAddress& server);
    /// Becomes another player for this run, without making that name the default.
    void switch_name(const std::string& name);

    /// Becomes a program for this run, called `usual_name` unless a name was given. Its identity is kept apart from
    /// any person's of that name, since the server marks it for good.
    void become_program(const std::string& usual_name);
    /// Warns if this program's identity was last used by another command. `command` is one trimmed, printable line.
    void warn_if_shared(const std::string& command);

    /// From now on, connects only by TLS, or to this machine with no proxy between.
    void require_secure_connection();

    void offer_link_code();
    /// A recovery code is the token of a device that exists only on paper.
    void offer_recovery_code();
    /// Takes a recovery code too.
    void redeem_link_code(const std::string& pasted);
    void rename(const std::string& name);
    /// At a terminal it asks first, unless `confirmed`, because recovery codes stop working too.
    void sign_out_others(bool confirmed);
    void delete_identity(bool confirmed);

private:
    /// The ways to reach the server that the user may have meant, the likeliest first.
    [[nodiscard]] std::vector<ServerAddress> candidates() const;
    /// Says `hello` to the first of them that answers, which becomes the server.
    std::pair<std::unique_ptr<Session>, protocol::Message> connect_and_greet(
        const std::function<protocol::request::Hello(const ServerAddress&)>& hello);
    /// What its token is kept under. No name has a tab in it.
    [[nodiscard]] std::string token_name() const { return program_ ? "program\t" + name_ : name_; }
    /// Says `hello` with a recovery code or a link code. Either way the `welcome` has a token for this device alone.
    std::pair<std::unique_ptr<Session>, protocol::Message> sign_in(const std::string& code);
    void keep_identity(const std::string& token);

    Loop& loop_;
    Console& console_;
    Identities identities_;
    ServerAddress server_;
    std::string ca_file_;
    bool name_given_;
    std::string name_;
    bool name_is_default_ = true;
    bool program_ = false;
    bool secure_only_ = false;
    std::unique_ptr<Session> session_;
};

}  // namespace marienbad::client
