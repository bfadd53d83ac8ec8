// What happens to rooms as time passes, and while it stands still.

#include <algorithm>
#include <utility>

#include "server/core/refusals.hpp"
#include "server/core/room/deadlines.hpp"
#include "server/core/room/rooms.hpp"
#include "server/core/room/views.hpp"

namespace marienbad::core {
namespace {

/// So that thousands of rooms expiring together do not hold up the network.
constexpr int max_alarms_per_advance = 500;

}  // namespace

bool Rooms::keep_due_appointment(LiveRoom& live) {
    if (room_time() < live.alarm) {
        return false;
    }
    const Deadline next = next_appointment(live, context_.settings.periods);
    if (room_time() < next.when) {
        return false;
    }
    commit(live, keep(next, live, context_.random, room_time()), std::nullopt);
    return true;
}

/// An alarm is only ever moved earlier. One that rings too soon is set again, which spares most moves the work.
void Rooms::set_alarm(LiveRoom& live) {
    const Instant when = next_appointment(live, context_.settings.periods).when;
    if (when < live.alarm) {
        alarms_.erase({live.alarm, live.room->code});
        alarms_.emplace(when, live.room->code);
        live.alarm = when;
    }
}

void Rooms::publish_clock(const LiveRoom& live) {
    if (const auto clock = view::clock(live, room_time()); clock && live.room->clock_runs()) {
        listener_.publish(bulletin(live, protocol::ClockResumed{live.room->code.str(), *clock}));
    }
}

void Rooms::set_outage(bool outage) {
    if (outage == outage_since_.has_value()) {
        return;
    }
    if (outage) {
        outage_since_ = context_.now.instant;
    } else {
        time_lost_ += context_.now.instant - std::exchange(outage_since_, std::nullopt).value_or(Instant{});
    }
    for (auto& [code, live] : rooms_) {
        if (!outage) {
            publish_clock(*live);
            continue;
        }
        for (const Call& call : std::exchange(live->waiting, {})) {
            listener_.answer(call.connection, refusal::unavailable());
        }
    }
}

void Rooms::advance() {
    for (int rung = 0; rung < max_alarms_per_advance; ++rung) {
        if (outage_since_ || alarms_.empty() || alarms_.begin()->first > room_time()) {
            break;
        }
        LiveRoom& live = *rooms_.at(alarms_.extract(alarms_.begin()).value().second);
        const bool busy = live.locked || keep_due_appointment(live);
        live.alarm = never;
        if (!busy) {  // Otherwise it is set when the room unlocks.
            set_alarm(live);
        }
    }
    for (; !presence_due_.empty() && presence_due_.front().first <= context_.now.instant; presence_due_.pop_front()) {
        if (LiveRoom* live = find(presence_due_.front().second)) {
            live->presence_queued = false;
            listener_.publish(bulletin(*live, view::presence(*live, context_.settings.periods, room_time())));
        }
    }
}

Instant Rooms::next_deadline() const {
    const Instant alarm = outage_since_ || alarms_.empty() ? never : alarms_.begin()->first + time_lost_;
    return presence_due_.empty() ? alarm : std::min(alarm, presence_due_.front().first);
}

}  // namespace marienbad::core
