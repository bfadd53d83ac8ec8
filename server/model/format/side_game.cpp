#include "server/model/format/side_game.hpp"

#include "server/model/deadlines.hpp"
#include "server/model/live_room.hpp"
#include "server/model/room.hpp"

namespace marienbad::model {

Room SideGame::open(const Player& visitor, const Room& table, game::Random& random) {
    Room room = Room::with(table.rules);
    room.format.emplace<SideGame>().table = table.code;
    room.host = visitor.id;
    room.title = table.title;
    room.is_public = table.is_public;
    room.chat_off = table.chat_off;
    room.first = table.first;
    room.first_to = table.first_to;
    if (table.clock) {
        room.clock = game::Clock::fresh(table.clock->initial, table.clock->increment);
    }
    room.sit(Seat::first, visitor, random);
    room.sit(Seat::second, table.seats[Seat::second], random);
    return room;
}

/// A visitor who stays away loses, so that leaving cannot keep a loss out of the table's record. Nobody waits for this
/// seat, so they get longer to come back than at the table.
void SideGame::plan_playing(const LiveRoom& live, const Periods& periods, Plan& plan) const {
    Casual::plan_playing(live, periods, plan);
    if (live.is_away(Seat::first)) {
        const Instant when = live.away_since[Seat::first] + std::max(periods.deserted, periods.restart_grace);
        plan.enforce({when, DeadlineReason::absent, Seat::first}, action::forfeit);
    }
}

bool SideGame::spares(const Room& room, Seat loser) const {
    return !room.has_moved(loser);
}

Settlement SideGame::settle(const Room& room) const {
    return {.counts_at_table = room.counts_for_record() ? std::optional{table} : std::nullopt};
}

bool SideGame::fits(const Room& room) const {
    return room.person(Seat::first) != nullptr && room.bot(Seat::second) != nullptr;
}

}  // namespace marienbad::model
