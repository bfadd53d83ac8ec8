#pragma once

#include "server/core/session/connections.hpp"

namespace marienbad::core {

/// Takes connections into rooms that they did not just ask for: from the queue, a waiting list, the tv or a
/// tournament. An owner only publishes an Invite. The session then sends the `watch` or `join` that its client would
/// have sent, so entering a room works the same way on every node.
class Invitations {
public:
    /// What to do with a reply.
    enum class Settled : std::uint8_t {
        send,
        drop,       ///< The client asked for nothing, and there is nothing to tell it.
        ask_again,  ///< It tried to leave the queue too late. Serve that again once it has entered its game.
        skip,       ///< It cannot enter the tv's game, as when the host has removed it. Ask the tv for the next.
    };

    Invitations(Context& context, Connections& connections) : context_(context), connections_(connections) {}

    void publish(const Event& event, const Invite& invite);
    /// Whether the session should accept an invitation before its next request.
    [[nodiscard]] bool is_due(const Session& session) const;
    /// Leaves whatever the invitation replaces, and returns the request that enters its room.
    [[nodiscard]] protocol::Request accept(Session& session);
    /// Call this with every answer.
    [[nodiscard]] Settled settle(const Session& session, const InFlight& request, const Answer& answer);
    [[nodiscard]] bool is_invited_to(ConnectionId connection, RoomCode room) const;
    void forget(ConnectionId connection);

    void advance();
    [[nodiscard]] Instant next_deadline() const { return retries_.next_due(); }
    [[nodiscard]] std::size_t entry_count() const { return pending_.size() + visits_.size() + retries_.size(); }

private:
    struct Pending : Invite {
        Topic from;
        Instant sent;
        bool due = true;
        int tries = 0;
    };

    /// The connection now stays in this room for its own reasons, so the tv must not take it out.
    void keep(ConnectionId connection, Topic room);

    Context& context_;
    Connections& connections_;
    HashMap<ConnectionId, Pending> pending_;
    /// The room that the tv or a tournament last took a connection into. It leaves that room for the next.
    std::map<std::pair<ConnectionId, Topic>, Topic> visits_;
    DelayQueue<ConnectionId> retries_;
};

}  // namespace marienbad::core
