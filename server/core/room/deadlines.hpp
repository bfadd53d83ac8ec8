#pragma once

// What happens to a room when nobody does anything. It is worked out from the room each time and never stored, so
// no timer can be lost in a restart or outlive its cause.

#include "server/core/room/live_room.hpp"
#include "server/core/settings.hpp"

namespace marienbad::core {

struct Deadline {
    enum class Kind : std::uint8_t { rename, bot_move, flag, forfeit, abort, next_game, vacate, close };

    Instant when = never;
    Kind kind = Kind::close;
    Seat seat = Seat::first;  ///< Who forfeits, or whose seat is vacated.
};

[[nodiscard]] Deadline next_appointment(const LiveRoom& live, const Periods& periods);

/// What the room becomes when `appointment`, which is due, is kept.
[[nodiscard]] Verdict keep(const Deadline& appointment, const LiveRoom& live, game::Random& random, Instant now);

}  // namespace marienbad::core
