#pragma once

#include <map>

#include "server/core/player/identities.hpp"

namespace marienbad::core {

/// Saves a player under a passkey, and signs in with one. A challenge belongs to one connection and is answered once,
/// so an answer that somebody has copied is worth nothing.
class Passkeys {
public:
    explicit Passkeys(Context& context) : context_(context) {}

    [[nodiscard]] protocol::Message challenge(ConnectionId connection);
    Task<Reply> add(ConnectionId connection, Identity identity, protocol::request::AddPasskey answer);
    Task<Reply> use(ConnectionId connection, protocol::request::UsePasskey answer);

    void forget(ConnectionId connection) { challenges_.erase(connection); }
    [[nodiscard]] std::size_t entry_count() const { return challenges_.size(); }

private:
    struct Challenge {
        std::string text;
        Instant expires;
    };

    [[nodiscard]] std::optional<std::string> take_challenge(ConnectionId connection);

    Context& context_;
    std::map<ConnectionId, Challenge> challenges_;
};

}  // namespace marienbad::core
