#include "server/model/format/match.hpp"

#include <algorithm>

#include "server/game/match.hpp"
#include "server/model/deadlines.hpp"
#include "server/model/views.hpp"

namespace marienbad::model {

Room Match::open(const PerSeat<Player>& players, game::Random& random) {
    Room room = Casual::open(players, random);
    room.format = Match{};
    room.rules = game::draw_match_rules(random);
    room.board = room.rules.start;
    room.clock = game::Clock::fresh(std::chrono::minutes{1}, std::chrono::seconds{2});
    return room;
}

/// A match is called off if nobody makes its first move. In the second game, a player who does not turn up loses.
void Match::plan_playing(const LiveRoom& live, const Periods& periods, Plan& plan) const {
    const Room& room = *live.room;
    if (!room.moves.empty()) {
        return;
    }
    const Warning first_move{live.clock_starts + first_move_time(room, periods), DeadlineReason::first_move,
                             room.turn()};
    if (starts_afresh(room)) {
        return plan.enforce(first_move, action::abort);
    }
    plan.enforce(first_move, action::forfeit, periods.loss_delay);
    for (const Seat seat : game::both_seats) {
        if (live.is_away(seat)) {
            const Instant when = std::max(live.claimable_from(seat, periods), live.phase_began);
            plan.enforce({when, DeadlineReason::absent, seat}, action::forfeit, periods.loss_delay);
        }
    }
}

void Match::plan_finished(const LiveRoom& live, const Periods& periods, Plan& plan) const {
    if (continues(*live.room)) {
        const bool loser_left = live.room->result->reason == EndReason::abandoned;
        const Instant starts = live.phase_began + (loser_left ? Millis{0} : periods.between_rated_games);
        plan.add(starts, action::start_next_game);
        for (const Seat seat : game::both_seats) {
            if (live.is_away(seat)) {  // Their absence goes on counting, and may forfeit the second game as it starts.
                plan.warn({std::max(starts, live.claimable_from(seat, periods)), DeadlineReason::absent, seat});
            }
        }
    }
}

Millis Match::first_move_time(const Room& /*room*/, const Periods& periods) const {
    return periods.first_move_rated;
}

bool Match::starts_afresh(const Room& room) const {
    return room.game == 1;
}

bool Match::continues(const Room& room) const {
    return room.result && status(room) == protocol::MatchStatus::playing;
}

protocol::MatchStatus Match::status(const Room& room) {
    if (room.result && !room.result->winner) {
        return protocol::MatchStatus::called_off;
    }
    return room.result && room.game == game::games_in_match ? protocol::MatchStatus::finished
                                                            : protocol::MatchStatus::playing;
}

Settlement Match::settle(const Room& room) const {
    return {.rates_match = is_rated() && status(room) == protocol::MatchStatus::finished};
}

void Match::describe(const Room& room, protocol::State& state) const {
    state.rated = is_rated();
    state.match = {status(room),
                   status(room) == protocol::MatchStatus::finished ? view::leader(room.score) : std::nullopt};
}

bool Match::fits(const Room& room) const {
    return room.game <= game::games_in_match && (room.clock || is<TournamentMatch>(room.format)) &&
           std::ranges::all_of(game::both_seats, [&](Seat seat) { return room.person(seat) != nullptr; });
}

}  // namespace marienbad::model
