#include "server/model/format/by_days.hpp"

#include <algorithm>

#include "server/model/deadlines.hpp"

namespace marienbad::model {

void ByDays::plan_unused(const LiveRoom& live, const Periods& /*periods*/, Earliest& earliest) const {
    const Room& room = *live.room;
    if (room.status == Status::playing) {
        // A deadline that passed while the server was down is delayed until the restart's grace period ends.
        earliest.offer(std::max(live.due, live.clock_starts), room.moves.empty() ? action::abort : action::lose_on_time,
                       room.turn());
    } else {
        earliest.offer(live.evictable && live.presence.empty() ? live.emptied : live.due, action::close);
    }
}

void ByDays::set_due(Room& room, const Room* before, WallTime now) const {
    if (before == nullptr || room.status != before->status || room.turned_since(*before)) {
        room.due = now + std::chrono::days{days};
    }
}

bool ByDays::fits(const Room& room) const {
    return days >= 1 && !room.clock;
}

}  // namespace marienbad::model
