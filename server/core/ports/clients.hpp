#pragma once

#include <span>

#include "protocol/requests.hpp"
#include "server/core/basics.hpp"

namespace marienbad::core {

enum class Dismissal : std::uint8_t { no_hello, signed_out, go_elsewhere, banned };

/// From the sessions to the network.
class Clients {
public:
    virtual ~Clients() = default;
    virtual void reply(ConnectionId to, const protocol::Message& message, const protocol::RequestId& id) = 0;
    virtual void broadcast(const protocol::Message& event, std::span<const ConnectionId> players,
                           std::span<const ConnectionId> spectators) = 0;
    /// Stops or resumes reading from a connection whose requests are piling up.
    virtual void hold(ConnectionId connection, bool held) = 0;
    /// Sends a ping, whose own pong is to be reported to `Sessions::heard`.
    virtual void probe(ConnectionId connection) = 0;
    /// Closes the connection after what it has been sent.
    virtual void dismiss(ConnectionId connection, Dismissal why) = 0;
};

}  // namespace marienbad::core
