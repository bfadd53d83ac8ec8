#pragma once

#include <chrono>

#include "server/game/board.hpp"

namespace marienbad::game {

using Millis = std::chrono::milliseconds;

/// A chess clock with an increment, as it stood at the last move. It holds durations rather than points in time, so it
/// stays valid after a restart, on another machine, or when the system's clock is changed.
struct Clock {
    Millis initial{};
    Millis increment{};
    PerSeat<Millis> remaining;

    [[nodiscard]] static Clock fresh(Millis initial, Millis increment);
    /// The clock once `mover` has thought for `spent`. It stops at zero.
    [[nodiscard]] Clock charged(Seat mover, Millis spent) const;
    /// The clock once `mover` has moved after `spent`. A player who has run out of time gets no increment.
    [[nodiscard]] Clock after_move(Seat mover, Millis spent) const;
    /// The clock once a move is taken back. The move's increment is removed, but never the player's last second.
    [[nodiscard]] Clock without_increment(Seat mover) const;
    /// How long a game is expected to take each player, assuming 40 moves as chess servers do.
    [[nodiscard]] Millis expected() const { return initial + 40 * increment; }
    bool operator==(const Clock&) const = default;
};

}  // namespace marienbad::game
