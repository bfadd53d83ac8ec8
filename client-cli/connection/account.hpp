#pragma once

#include <memory>
#include <optional>
#include <string>

#include "client-cli/connection/identities.hpp"
#include "client-cli/connection/session.hpp"

namespace marienbad::client {

/// The user's name, the server in use, and the session with that server. Every command is given the Account.
class Account {
public:
    Account(Loop& loop, Console& console, ServerAddress server, ConnectionOptions options,
            std::optional<std::string> name);

    /// Connects and signs in on first use, as a new guest if this name has no identity on this server.
    [[nodiscard]] Session& session();
    [[nodiscard]] Console& console() { return console_; }
    [[nodiscard]] Loop& loop() { return loop_; }
    [[nodiscard]] const std::string& name() const { return name_; }

    /// The URL to give other people for a web page such as `/r/CODE`.
    [[nodiscard]] std::string link(const std::string& path);
    /// The URL of a player's page, where anyone can challenge them.
    [[nodiscard]] std::string player_link(const std::string& id) { return link("/p/" + protocol::printable(id)); }
    /// The ways into the room or tournament at `path` + `code`: its URL, the LAN's URL if that works on this machine
    /// only, and ssh.
    [[nodiscard]] Lines invitation_lines(const std::string& path, const std::string& code);
    /// The line that tells other people to run `command` through ssh. None if the server has no gateway.
    [[nodiscard]] Lines ssh_invitation(const std::string& command);
    /// The whole line that runs `command` later, as this player on this server.
    [[nodiscard]] std::string command_line(const std::string& command);
    /// The server's name, as the user knows it.
    [[nodiscard]] std::string place();

    /// Whether the user has come through the ssh gateway. They then have one identity, on one server.
    [[nodiscard]] bool is_visitor() const { return options_.visitor_ip.has_value(); }
    /// False for a visitor with no key, who is a new guest each time.
    [[nodiscard]] bool is_remembered() const { return identities_.stores_anything(); }
    /// The last choices in the form with this title, as one line.
    [[nodiscard]] std::string recall(const std::string& form) const { return identities_.choices(form); }
    void remember(const std::string& form, const std::string& choices) const;

    /// Asks a first-time user for a name. Does nothing if a name was given, or a token is stored for the default name.
    void ask_newcomers_name();
    void switch_server(const ServerAddress& server);
    /// Becomes another player for this run, without making that name the default.
    void switch_name(const std::string& name);

    /// Plays as a program for this run, called `usual_name` unless a name was given. A program's token is stored
    /// separately from that of a person with the same name, because the server marks an identity as a program
    /// permanently.
    void become_program(const std::string& usual_name);
    /// Connects with no identity for this run, which can then only watch.
    void become_anonymous();
    /// Warns if this program's identity was last used by another command. `command` is one trimmed, printable line.
    void warn_if_shared(const std::string& command);

    /// Protects the operator's key: later connections must use TLS, or go to this machine without a proxy.
    void require_secure_connection();

    void offer_link_code();
    /// Prints a recovery code, which is an extra token for the user to write down.
    void offer_recovery_code();
    /// Signs this device in with a link code from another device, or with a recovery code.
    void redeem_link_code(const std::string& pasted);
    void rename(const std::string& name);
    /// At a terminal, asks for confirmation unless `confirmed`, because the user's recovery codes stop working too.
    void sign_out_others(bool confirmed);
    void delete_identity(bool confirmed);

    /// The room that the user last typed `go` for.
    [[nodiscard]] const std::string& next_room() const { return next_room_; }

private:
    /// The addresses to try, the likeliest first. If the user gave no scheme, the server may or may not use TLS.
    [[nodiscard]] std::vector<ServerAddress> candidates() const;
    /// Sends `hello` to each candidate until one answers, and keeps that one as the server's address.
    std::pair<std::unique_ptr<Session>, protocol::Message> connect_and_greet(
        const std::function<protocol::request::Hello(const ServerAddress&)>& hello);
    /// The name that the token is stored under. Names cannot contain a tab, so a program's never equals a person's.
    [[nodiscard]] std::string token_name() const { return program_ ? "program\t" + name_ : name_; }
    /// Sends `hello` with a recovery code or a link code. In both cases the `welcome` holds a new token for this
    /// device.
    std::pair<std::unique_ptr<Session>, protocol::Message> sign_in(const std::string& code);
    void keep_identity(const std::string& token);

    Loop& loop_;
    Console& console_;
    ServerAddress server_;
    ConnectionOptions options_;
    Identities identities_{is_visitor()};
    std::string next_room_;
    bool name_given_;
    std::string name_;
    bool name_is_default_ = true;
    bool program_ = false;
    bool anonymous_ = false;
    bool secure_only_ = false;
    std::unique_ptr<Session> session_;
};

}  // namespace marienbad::client
