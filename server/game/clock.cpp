#include "server/game/clock.hpp"

#include <algorithm>

namespace marienbad::game {

Clock Clock::fresh(Millis initial, Millis increment) {
    return {initial, increment, {{initial, initial}}};
}

Clock Clock::charged(Seat mover, Millis spent) const {
    Clock next = *this;
    next.remaining[mover] -= std::clamp(spent, Millis{0}, remaining[mover]);
    return next;
}

Clock Clock::after_move(Seat mover, Millis spent) const {
    Clock next = charged(mover, spent);
    if (next.remaining[mover] > Millis{0}) {
        next.remaining[mover] += increment;
    }
    return next;
}

Clock Clock::without_increment(Seat mover) const {
    Clock next = *this;
    next.remaining[mover] = std::max(remaining[mover] - increment, std::min(remaining[mover], Millis{1000}));
    return next;
}

}  // namespace marienbad::game
