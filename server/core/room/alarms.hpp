#pragma once

#include <deque>
#include <optional>
#include <set>
#include <utility>

#include "server/model/live_room.hpp"

namespace marienbad::core {

/// One alarm for each room, so that one timer serves them all.
class Alarms {
public:
    /// Only ever moves an alarm earlier, so most moves cost nothing here. An alarm that fires too soon is set again.
    void set(LiveRoom& live, Instant when) {
        if (when < live.alarm) {
            cancel(live);
            due_.emplace(when, live.room->code);
            live.alarm = when;
        }
    }
    void cancel(LiveRoom& live) { due_.erase({std::exchange(live.alarm, never), live.room->code}); }

    /// A room whose alarm is due, if there is one. The same room is returned until its alarm is cancelled.
    [[nodiscard]] std::optional<RoomCode> ringing(Instant now) const {
        return next() <= now ? std::optional{due_.begin()->second} : std::nullopt;
    }
    [[nodiscard]] Instant next() const { return due_.empty() ? never : due_.begin()->first; }
    [[nodiscard]] std::size_t size() const { return due_.size(); }

private:
    std::set<std::pair<Instant, RoomCode>> due_;
};

}  // namespace marienbad::core
