#pragma once

#include <algorithm>
#include <memory>
#include <variant>
#include <vector>

#include "server/core/ports/service.hpp"
#include "server/core/room/presence.hpp"
#include "server/core/room/room.hpp"

namespace marienbad::core {

/// An open room in memory: what is on disk, and what a restart may forget. Its instants are in room time, which
/// stands still during an outage.
struct LiveRoom {
    std::shared_ptr<const Room> room;
    Presence presence;

    Instant phase_began;   ///< The last move, start or end of a game.
    Instant clock_starts;  ///< The same, but later after a restart, to let the mover come back.
    Instant last_used;     ///< The last change or chat line.
    Instant emptied;       ///< When the last connection left.
    PerSeat<Instant> away_since;
    int hints_given = 0;          ///< In this position.
    std::vector<Player> renames;  ///< New names of seated players, not yet stored.

    bool locked = false;        ///< A change is on its way to disk.
    std::vector<Call> waiting;  ///< Calls held back by the lock: at most one for each connection.
    Instant alarm = never;      ///< No later than the next thing on its timetable.
    bool presence_queued = false;

    /// A person has this seat and no connection in the room.
    [[nodiscard]] bool is_away(Seat seat) const {
        return room->person(seat) != nullptr && presence.connections_of(room->person(seat)->id) == 0;
    }

    /// How long the mover's clock has been running.
    [[nodiscard]] Millis spent(Instant now) const {
        return std::max(Millis{0}, std::chrono::floor<Millis>(now - clock_starts));
    }
};

/// What a request or a deadline comes to: a reply and no change, the room's next value, or its end.
using Verdict = std::variant<protocol::Message, Room, protocol::CloseReason>;

}  // namespace marienbad::core
