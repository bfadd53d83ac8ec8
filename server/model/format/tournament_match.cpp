#include "server/model/format/tournament_match.hpp"

#include <algorithm>

#include "server/game/match.hpp"
#include "server/model/deadlines.hpp"

namespace marienbad::model {
namespace {

std::optional<Room> call_off(const Expiry& expiry) {
    Room next = *expiry.live.room;
    for (const Seat seat : game::both_seats) {
        if (seat == expiry.seat || (expiry.live.is_away(seat) && !next.has_moved(seat))) {
            next.format->note_absence(next, seat);
        }
    }
    next.finish({std::nullopt, EndReason::aborted}, expiry.live.spent(expiry.now));
    return next;
}

}  // namespace

Room TournamentMatch::open(const Tournament& tournament, const PerSeat<Player>& players, game::Random& random) {
    Room room = Match::open(players, random);
    const bool person_against_program = players[Seat::first].program != players[Seat::second].program;
    auto& match = room.format.emplace<TournamentMatch>();
    match.tournament = tournament.code;
    match.rated = tournament.rated && !person_against_program;
    room.is_public = tournament.is_public;
    room.title = tournament.title;
    room.clock = game::Clock::fresh(tournament.initial, tournament.increment);
    return room;
}

void TournamentMatch::plan_playing(const LiveRoom& live, const Periods& periods, Plan& plan) const {
    const Room& room = *live.room;
    if (!starts_afresh(room)) {
        return Match::plan_playing(live, periods, plan);
    }
    const Millis patience = std::min(periods.no_show, periods.claim_after);
    for (const Seat seat : game::both_seats) {
        if (live.is_away(seat) && !room.has_moved(seat)) {
            const Instant when = std::max(live.away_since[seat] + patience, live.excused_until[seat]);
            plan.enforce({when, DeadlineReason::absent, seat}, call_off, periods.loss_delay);
        }
    }
    if (room.moves.empty()) {
        plan.enforce({live.clock_starts + periods.first_move_rated, DeadlineReason::first_move, room.turn()}, call_off,
                     periods.loss_delay);
    }
}

bool TournamentMatch::is_forfeited(const Room& room) const {
    return starts_afresh(room) && status(room) == protocol::MatchStatus::called_off &&
           (absent[Seat::first] || absent[Seat::second]);
}

void TournamentMatch::note_absence(Room& room, Seat seat) const {
    get<TournamentMatch>(room.format).absent[seat] = true;
}

void TournamentMatch::count_game(Room& room) const {
    auto& match = get<TournamentMatch>(room.format);
    for (const Seat seat : game::both_seats) {
        // The first move of a game is not timed, so it earned no increment.
        const auto moves = static_cast<int>(room.moves.size());
        const int increments = std::max(0, seat == room.starter ? (moves - 1) / 2 : moves / 2);
        match.used[seat] +=
            std::max(Millis{0}, room.clock->initial + increments * room.clock->increment - room.clock->remaining[seat]);
        match.absent[seat] =
            match.absent[seat] && (!room.has_moved(seat) || room.result->reason == EndReason::abandoned);
    }
}

Settlement TournamentMatch::settle(const Room& room) const {
    if (continues(room)) {
        return {};
    }
    Pairing decided{.room = room.code, .points = room.score, .used = used, .absent = absent};
    for (const Seat seat : game::both_seats) {
        if (is_forfeited(room) && !absent[seat]) {
            decided.points[seat] = game::games_in_match;
        }
    }
    return {.rates_match = Match::settle(room).rates_match, .pairing = decided};
}

void TournamentMatch::describe(const Room& room, protocol::State& state) const {
    Match::describe(room, state);
    state.match.value().forfeited = is_forfeited(room);

    state.tournament = tournament.str();
}

}  // namespace marienbad::model
