#pragma once

#include <span>

#include "protocol/requests.hpp"
#include "server/core/ports/service.hpp"

namespace marienbad::core {

enum class Dismissal : std::uint8_t { no_hello, signed_out, go_elsewhere, banned };

/// Why a request was not served at once.
enum class Overload : std::uint8_t {
    player,   ///< Its player has caused more than their share of work, so it waits.
    address,  ///< The same for its address.
    server,   ///< Very many are waiting for spare time.
    refusal,  ///< It was beyond a rate limit.
};

/// From the sessions to the network.
class Clients {
public:
    virtual ~Clients() = default;
    /// Returns the size of what was sent.
    virtual std::size_t reply(ConnectionId to, const protocol::Message& message, const protocol::RequestId& id) = 0;
    virtual void reply(ConnectionId to, const SharedReply& shared, const protocol::RequestId& id) = 0;
    /// The spectators may get it later, or not at all if a newer one says more.
    virtual void broadcast(Topic source, const protocol::Message& event, std::span<const ConnectionId> players,
                           std::span<const ConnectionId> spectators) = 0;
    virtual void note_overload(Overload cause, const Peer& peer) = 0;
    /// Stops or resumes reading from a connection whose requests are piling up.
    virtual void hold(ConnectionId connection, bool held) = 0;
    /// Sends a ping, whose own pong is to be reported to `Sessions::heard`.
    virtual void probe(ConnectionId connection) = 0;
    /// Closes the connection after what it has been sent.
    virtual void dismiss(ConnectionId connection, Dismissal why) = 0;
};

}  // namespace marienbad::core
