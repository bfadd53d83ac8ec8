#pragma once

#include <functional>
#include <optional>

#include "server/core/context.hpp"
#include "server/core/ports/service.hpp"

namespace marienbad::core {

/// Who a connection is, and by which token.
struct Identity {
    Player player;
    Digest token;
};

/// Guests, their tokens and their devices.
class Accounts {
public:
    /// The reply; for a `hello` that succeeds, who it is; and for a change, what every connection must learn.
    struct Outcome {
        protocol::Message reply;
        std::optional<Identity> identity{};
        std::optional<PlayerNotice> notice{};
    };
    using Done = std::function<void(Outcome)>;

    explicit Accounts(Context& context) : context_(context) {}

    void hello(const protocol::request::Hello& hello, Done done);
    void serve(const protocol::request::Link& asked, const Identity& identity, Done done);
    void serve(const protocol::request::Rename& asked, const Identity& identity, Done done);
    void serve(const protocol::request::SignOutOthers& asked, const Identity& identity, Done done);
    void serve(const protocol::request::DeleteIdentity& asked, const Identity& identity, Done done);
    void prune_guests();

private:
    std::string new_token();
    void create_guest(const std::optional<std::string>& name, Done done);
    void recognise(const std::string& token, const char* otherwise, Done done);
    void redeem(const std::string& code, Done done);
    void store(Record record, Outcome outcome, Done done);

    Context& context_;
};

}  // namespace marienbad::core
