#include "server/core/room/format/table.hpp"

#include <algorithm>

#include "server/core/room/deadlines.hpp"

namespace marienbad::core {

bool Table::passes_seat_on(const Room& room) {
    return room.bot(Seat::second) != nullptr;
}

void Table::plan_waiting(const LiveRoom& live, const Periods& periods, Earliest& earliest) {
    const Millis patience = patience_with(*live.room, periods);
    for (const Seat seat : game::both_seats) {
        if (live.is_gone(seat)) {
            earliest.offer(live.gone_since[seat] + patience, action::vacate, seat);
        }
    }
    if (live.presence.empty() && !passes_seat_on(*live.room)) {
        earliest.offer(live.emptied + patience, action::close);
    }
}

void Table::plan_playing(const LiveRoom& live, const Periods& periods, Earliest& earliest) {
    Casual::plan_playing(live, periods, earliest);
    if (passes_seat_on(*live.room) && live.is_away(Seat::first)) {
        // The bot claims, as a person would, so that a challenger who walks off does not block the table.
        earliest.offer(live.away_since[Seat::first] + std::max(periods.claim_after, periods.restart_grace),
                       action::forfeit, Seat::first);
    }
}

void Table::plan_finished(const LiveRoom& live, const Periods& periods, Earliest& earliest) {
    if (passes_seat_on(*live.room) && live.is_away(Seat::first)) {
        earliest.offer(std::max(live.away_since[Seat::first], live.phase_began) + periods.table_turnover,
                       action::vacate, Seat::first);
    }
}

}  // namespace marienbad::core
