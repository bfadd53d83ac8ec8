#pragma once

#include <algorithm>
#include <unordered_map>

#include "server/model/basics.hpp"

namespace marienbad::model {

/// A steady rate, and how many may come at once.
struct Rate {
    Instant::duration interval;
    int burst;
};

/// A token bucket kept as one instant: when it will be full again.
class Bucket {
public:
    [[nodiscard]] Instant has_room_at(Rate pace) const { return full_at_ - pace.interval * (pace.burst - 1); }
    [[nodiscard]] bool has_room(Rate pace, Instant now) const { return has_room_at(pace) <= now; }
    [[nodiscard]] bool is_full(Instant now) const { return full_at_ <= now; }

    /// Takes them whether or not they are there, and so may leave a debt.
    void charge(Rate pace, Instant now, int tokens) { full_at_ = std::max(full_at_, now) + pace.interval * tokens; }

    /// Takes them if at least one is there.
    bool take(Rate pace, Instant now, int tokens = 1) {
        const bool allowed = has_room(pace, now);
        charge(pace, now, allowed ? tokens : 0);
        return allowed;
    }

private:
    Instant full_at_;
};

/// Finds or adds someone's allowances in a table that has a bound.
template <class Key, class Value>
Value& entry_in(std::unordered_map<Key, Value>& entries, const Key& key) {
    constexpr std::size_t max_entries = 100'000;
    if (entries.size() >= max_entries && !entries.contains(key)) {
        entries.erase(entries.begin());  // Forgiving a stranger is better than refusing every newcomer.
    }
    return entries[key];
}

}  // namespace marienbad::model
