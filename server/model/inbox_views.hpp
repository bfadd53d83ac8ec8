#pragma once

// What a room means for one player's inbox.

#include <algorithm>
#include <vector>

#include "protocol/messages/inbox.hpp"
#include "server/model/deadlines.hpp"

namespace marienbad::model {

/// One room's items in one player's inbox. Of two entries for a room, the one with the higher version is newer.
struct InboxEntry {
    static constexpr std::int64_t closed = std::int64_t{1} << 62U;  ///< The version of a room that has closed.

    RoomCode room;
    std::int64_t version = 0;
    bool seated = false;
    std::vector<protocol::InboxItem> items{};
};

/// Calls `each` for everybody whose inbox may mention the room. It may name a player twice.
void for_each_concerned(const Room& room, auto each) {
    for (const auto player : {room.host, room.person_id(Seat::first), room.person_id(Seat::second), room.invited}) {
        if (player) {
            each(*player);
        }
    }
    std::ranges::for_each(room.waiting_list(), each);
}

namespace view {

[[nodiscard]] std::optional<protocol::Counterpart> counterpart(const Room& room, Seat seat);
/// The entry as the stored room implies it. It has no deadline, unless the game is played by days.
[[nodiscard]] InboxEntry inbox_entry(const Room& room, PlayerId player, WallTime now);
/// The entry with all its deadlines, which only the room's owner knows.
[[nodiscard]] InboxEntry inbox_entry(const LiveRoom& live, PlayerId player, const Periods& periods, Instant now);

}  // namespace view
}  // namespace marienbad::model
