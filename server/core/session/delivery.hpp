#pragma once

#include "server/core/session/invitations.hpp"

namespace marienbad::core {

/// Sends events to their subscribers, leaving out the chat that each connection has muted or blocked.
class Delivery {
public:
    Delivery(Clients& clients, Connections& connections, const Invitations& invitations)
        : clients_(clients), connections_(connections), invitations_(invitations) {}

    void publish(const Event& event, const Broadcast& broadcast);
    void publish(const Event& event, const NotifyIfAbsent& notify);
    /// Removes from a room's earlier chat what the connection does not want.
    void filter(ConnectionId connection, Topic room, std::vector<protocol::ChatEntry>& chat);

    /// Applies the answer to a `mute`.
    void set_muted(const Session& session, const Answer& answer);
    [[nodiscard]] bool can_mute_more(ConnectionId connection) const;
    /// Call this when the session's player may have blocked somebody.
    void note_blocks(const Session& session);
    void forget(ConnectionId connection) { muted_.erase(connection); }
    [[nodiscard]] std::size_t entry_count() const { return muted_.size(); }

private:
    [[nodiscard]] bool hears(const Member& member, PlayerId speaker) const;
    void send_to_everyone(const Event& event, const protocol::Message& message);
    void send_asides(const Event& event, const protocol::Asides& asides);

    Clients& clients_;
    Connections& connections_;
    const Invitations& invitations_;
    /// Has an entry only for connections that mute or block somebody, so chat to a crowd need not visit each session.
    HashMap<ConnectionId, Blocked> muted_;
    std::vector<ConnectionId> players_;  ///< Reused for each broadcast, to save allocations. So is `spectators_`.
    std::vector<ConnectionId> spectators_;
};

}  // namespace marienbad::core
