#pragma once

#include <chrono>

#include "server/game/board.hpp"

namespace marienbad::game {

using Millis = std::chrono::milliseconds;

/// A Fischer clock as it stood at the last move. It holds durations and no instants, so it means the same after a
/// restart, on another machine, or once the wall clock has been set.
struct Clock {
    Millis initial{};
    Millis increment{};
    PerSeat<Millis> remaining;

    [[nodiscard]] static Clock fresh(Millis initial, Millis increment);
    /// The clock once `mover` has thought for `spent`. It stops at zero.
    [[nodiscard]] Clock charged(Seat mover, Millis spent) const;
    /// The clock once `mover` has moved after `spent`. A fallen flag earns no increment.
    [[nodiscard]] Clock after_move(Seat mover, Millis spent) const;
    /// The clock once a move is taken back: its increment goes too, though not the last second of the time.
    [[nodiscard]] Clock without_increment(Seat mover) const;
    /// How long a game is expected to take each player.
    [[nodiscard]] Millis expected() const { return initial + 40 * increment; }
    bool operator==(const Clock&) const = default;
};

}  // namespace marienbad::game
