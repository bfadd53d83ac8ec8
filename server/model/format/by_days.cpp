#include "server/model/format/by_days.hpp"

#include <algorithm>

#include "server/model/deadlines.hpp"

namespace marienbad::model {

void ByDays::plan_unused(const LiveRoom& live, const Periods& /*periods*/, Plan& plan) const {
    const Room& room = *live.room;
    if (room.status == Status::playing) {
        // A deadline that passed while the server was down is delayed until the restart's grace period ends.
        plan.enforce({std::max(live.due, live.clock_starts), DeadlineReason::days, room.turn()},
                     room.moves.empty() ? action::abort : action::lose_on_time);
    } else if (room.status == Status::waiting) {
        plan.enforce({live.due, DeadlineReason::days}, action::close);
    } else {
        plan.add(live.evictable && live.presence.empty() ? live.emptied : live.due, action::close);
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
