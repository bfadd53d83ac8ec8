#pragma once

#include <algorithm>

#include "server/game/clock.hpp"

namespace marienbad::game {

/// How much of one player's network delay is given back to their clock in one game. It is bounded, so that making a
/// line look slow gains little. The figures are lichess's.
class LagQuota {
public:
    static constexpr Millis most_for_a_move{1000};

    LagQuota() = default;
    explicit LagQuota(const Clock& clock)
        : gain_(std::min(Millis{150} + clock.expected() * 4 / 1000, most_for_a_move)), remaining_(3 * gain_) {}

    /// What a move would be refunded, over a line with this round trip.
    [[nodiscard]] Millis refund(Millis lag) const { return std::min({lag, remaining_, most_for_a_move}); }
    void count_move(Millis refunded) { remaining_ = std::min(remaining_ - refunded + gain_, 7 * gain_); }

private:
    Millis gain_{};
    Millis remaining_{};
};

}  // namespace marienbad::game
