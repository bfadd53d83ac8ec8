#pragma once

#include <span>
#include <vector>

#include "server/core/containers.hpp"
#include "server/core/ports/service.hpp"

namespace marienbad::core {

/// For each room, the connections that get its events. Turns one bulletin into one broadcast.
class Subscribers {
public:
    struct Member {
        ConnectionId connection{};
        PlayerId player{};
        std::int64_t version = 0;  ///< Of the last state that it was sent.
        bool muted = false;
    };

    explicit Subscribers(Clients& clients) : clients_(clients) {}

    void add(RoomCode room, ConnectionId connection, PlayerId player);
    void remove(RoomCode room, ConnectionId connection);
    void mute(RoomCode room, ConnectionId connection, bool muted);
    /// Sends the bulletin to those it is for. If it closes the room for them, they are removed and returned.
    std::vector<ConnectionId> deliver(const Bulletin& bulletin);

    [[nodiscard]] std::span<const Member> members(RoomCode room) const;
    [[nodiscard]] const HashMap<RoomCode, std::vector<Member>>& all() const { return rooms_; }

private:
    Member* find(RoomCode room, ConnectionId connection);

    Clients& clients_;
    HashMap<RoomCode, std::vector<Member>> rooms_;
    std::vector<ConnectionId> players_;  ///< This and the next are scratch space.
    std::vector<ConnectionId> spectators_;
};

}  // namespace marienbad::core
