#include "server/model/format/casual.hpp"

#include <algorithm>

#include "server/game/match.hpp"
#include "server/model/deadlines.hpp"

namespace marienbad::model {

Room Casual::open(const Player& host, const protocol::request::Create& wish, game::Random& random) {
    Room room =
        Room::with({game::Board(wish.rules.rows), static_cast<game::LastItem>(wish.rules.last), wish.rules.max_take});
    if (wish.random_board) {
        room.board = room.rules.start = game::draw_match_rules(random).start;
    }
    room.host = host.id;
    room.title = wish.title.value_or("");
    room.is_public = wish.is_public;
    if (wish.first.seat) {
        room.first = static_cast<Seat>(*wish.first.seat);
    }
    if (wish.clock) {
        room.clock = game::Clock::fresh(Millis{wish.clock->initial_ms}, Millis{wish.clock->increment_ms});
    }
    room.first_to = wish.first_to.value_or(0);
    if (wish.days_per_move) {
        room.format.emplace<ByDays>().days = *wish.days_per_move;
    }
    if (wish.play) {
        room.sit(Seat::first, host, random);
    } else {
        auto& table = room.format.emplace<Table>();
        table.standing = table.unvisited = wish.standing;
    }
    if (wish.bot) {
        room.sit(Seat::second, static_cast<game::BotLevel>(*wish.bot), random);
    }
    return room;
}

Room Casual::open(const PerSeat<Player>& players, game::Random& random) {
    Room room = Room::with({});
    room.is_public = true;
    room.clock = game::Clock::fresh(std::chrono::minutes{3}, std::chrono::seconds{2});
    for (const Seat seat : game::both_seats) {
        room.sit(seat, players[seat], random);
    }
    return room;
}

void Casual::plan_waiting(const LiveRoom& live, const Periods& periods, Plan& plan) const {
    for (const Seat seat : game::both_seats) {
        if (live.is_gone(seat)) {
            const Millis patience = live.room->offer ? periods.sleep_grace : patience_with(*live.room, periods);
            const Instant when = std::max(live.gone_since[seat] + patience, live.excused_until[seat]);
            plan.enforce({when, DeadlineReason::absent, seat}, action::close);
        }
    }
}

void Casual::plan_playing(const LiveRoom& live, const Periods& periods, Plan& plan) const {
    if (live.room->moves.empty()) {
        const Millis patience = live.room->clock ? periods.first_move_timed : periods.first_move_untimed;
        plan.enforce({live.clock_starts + patience, DeadlineReason::first_move, live.room->turn()}, action::abort);
    }
}

void Casual::plan_unused(const LiveRoom& live, const Periods& periods, Plan& plan) const {
    const Room& room = *live.room;
    const bool playing = room.status == Status::playing;
    const auto is_here = [&](Seat seat) { return room.person(seat) != nullptr && !live.is_away(seat); };
    if (playing && std::ranges::none_of(game::both_seats, is_here)) {
        const Instant when = std::ranges::max(live.away_since.values) + periods.long_deserted();
        plan.enforce(
            {when, DeadlineReason::absent, room.person(room.turn()) != nullptr ? room.turn() : other(room.turn())},
            action::abort);
    }
    if (live.presence.empty() && room.is_over()) {
        plan.add(std::max(live.emptied, live.phase_began) + (live.evictable ? Millis{0} : periods.deserted),
                 action::close);
    }
    plan.add(live.last_used + periods.idle, playing ? action::abort : action::close);
}

}  // namespace marienbad::model
