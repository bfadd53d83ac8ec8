#pragma once

#include <algorithm>

#include "server/game/clock.hpp"

namespace marienbad::game {

/// How much network delay can be refunded to one player's clock in one game. The quota is limited, so that faking a
/// slow connection gains little. The figures are those of lichess.
class LagQuota {
public:
    static constexpr Millis most_for_a_move{1000};

    LagQuota() = default;
    explicit LagQuota(const Clock& clock)
        : gain_(std::min(Millis{150} + clock.expected() * 4 / 1000, most_for_a_move)), remaining_(3 * gain_) {}

    /// The refund for one move, when the connection's round trip takes `lag`.
    [[nodiscard]] Millis refund(Millis lag) const { return std::min({lag, remaining_, most_for_a_move}); }
    void count_move(Millis refunded) { remaining_ = std::min(remaining_ - refunded + gain_, 7 * gain_); }

private:
    Millis gain_{};
    Millis remaining_{};
};

}  // namespace marienbad::game
