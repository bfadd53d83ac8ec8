#pragma once

#include <algorithm>

#include "server/model/basics.hpp"

namespace marienbad::core {

/// A steady rate, and how many may come at once.
struct Rate {
    Instant::duration interval;
    int burst;
};

/// A token bucket kept as one instant: when it will be full again.
class Bucket {
public:
    [[nodiscard]] Instant has_room_at(Rate rate) const { return full_at_ - rate.interval * (rate.burst - 1); }
    [[nodiscard]] bool has_room(Rate rate, Instant now) const { return has_room_at(rate) <= now; }
    [[nodiscard]] Instant full_at() const { return full_at_; }

    /// Takes them whether or not they are there, and so may leave a debt.
    void charge(Rate rate, Instant now, int tokens) { full_at_ = std::max(full_at_, now) + rate.interval * tokens; }

    /// Takes them if at least one is there.
    bool take(Rate rate, Instant now, int tokens = 1) {
        const bool allowed = has_room(rate, now);
        charge(rate, now, allowed ? tokens : 0);
        return allowed;
    }

private:
    Instant full_at_;
};

}  // namespace marienbad::core
