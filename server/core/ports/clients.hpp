#pragma once

#include <span>

#include "protocol/requests.hpp"
#include "server/core/ports/service.hpp"

namespace marienbad::core {

enum class Dismissal : std::uint8_t { no_hello, signed_out, go_elsewhere, banned };

/// The interface through which the sessions reach the network.
class Clients {
public:
    virtual ~Clients() = default;
    /// Returns the number of bytes sent.
    virtual std::size_t reply(ConnectionId to, const protocol::Message& message, const protocol::RequestId& id) = 0;
    /// Like `reply`, for a message that is already encoded. `json` must not contain an id.
    virtual std::size_t reply_encoded(ConnectionId to, std::string_view json, const protocol::RequestId& id) = 0;
    /// Spectators may get the event later than players, or not at all if a newer event replaces it.
    virtual void broadcast(Topic source, const protocol::Message& event, std::span<const ConnectionId> players,
                           std::span<const ConnectionId> spectators) = 0;

    /// Stops or resumes reading from a connection whose requests are piling up.
    virtual void hold(ConnectionId connection, bool held) = 0;
    /// Sends a WebSocket ping. The matching pong must be reported to `Sessions::receive_pong`.
    virtual void probe(ConnectionId connection) = 0;
    /// Closes the connection once its pending output has been written.
    virtual void dismiss(ConnectionId connection, Dismissal why) = 0;
};

}  // namespace marienbad::core
