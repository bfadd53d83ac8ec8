#include "server/model/format/tournament_match.hpp"

#include <algorithm>

#include "server/game/match.hpp"
#include "server/model/deadlines.hpp"
#include "server/model/views.hpp"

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

game::BoardRange range_of(protocol::BoardSize size) {
    constexpr std::array<game::BoardRange, 3> ranges{{{}, {3, 4, 9}, {3, 3, 5}}};
    return ranges.at(static_cast<std::size_t>(size));
}

}  // namespace

Room TournamentMatch::open(const Tournament& tournament, const PerSeat<Entrant>& entrants, game::Random& random) {
    const auto& [one, another] = entrants.values;
    Room room = Casual::open({{one.player, another.player}}, random);
    room.rules = tournament.rows.empty()
                     ? game::draw_match_rules(random, range_of(tournament.board_size), tournament.rules())
                     : tournament.rules();
    room.board = room.rules.start;
    room.is_public = tournament.is_public;
    room.title = tournament.title;
    room.address_group = tournament.address_group;
    room.chat_off = tournament.chat_off;
    room.clock = tournament.has_clock() ? std::optional{game::Clock::fresh(tournament.initial, tournament.increment)}
                                        : std::nullopt;
    auto& match = room.format.emplace<TournamentMatch>();
    match.tournament = tournament.code;
    match.rated = tournament.rated && one.player.program == another.player.program;
    match.aliases = {{one.alias, another.alias}};
    return room;
}

/// A beginner needs as long for the first move as for the rest of the game, but must not hold up a round for long.
Millis TournamentMatch::first_move_time(const Room& room, const Periods& periods) const {
    const Millis initial = room.clock ? room.clock->initial : periods.first_move_timed;
    return std::max(periods.first_move_rated, std::min(initial, periods.first_move_timed));
}

void TournamentMatch::plan_playing(const LiveRoom& live, const Periods& periods, Plan& plan) const {
    const Room& room = *live.room;
    if (!starts_afresh(room)) {
        return Match::plan_playing(live, periods, plan);
    }
    for (const Seat seat : game::both_seats) {
        if (live.is_away(seat) && !room.has_moved(seat)) {
            // Someone who is only looking at another page, such as an organiser at the wall, has longer to come.
            const bool is_awake = live.presence.is_awake(room.person_id(seat).value());
            const Millis patience =
                std::min(is_awake ? first_move_time(room, periods) : periods.no_show, periods.claim_after);
            const Instant when = std::max(live.away_since[seat] + patience, live.excused_until[seat]);
            plan.enforce({when, DeadlineReason::absent, seat}, call_off, periods.loss_delay);
        }
    }
    if (room.moves.empty()) {
        plan.enforce({live.clock_starts + first_move_time(room, periods), DeadlineReason::first_move, room.turn()},
                     call_off, periods.loss_delay);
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
        if (const auto& clock = room.clock) {
            match.used[seat] +=
                std::max(Millis{0}, clock->initial + increments * clock->increment - clock->remaining[seat]);
        }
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
        } else if (forfeiter == other(seat)) {
            decided.points[seat] = game::games_in_match - room.score[other(seat)];
        }
    }
    return {.rates_match = Match::settle(room).rates_match, .pairing = decided};
}

void TournamentMatch::describe(const Room& room, protocol::State& state) const {
    Match::describe(room, state);
    state.match.value().forfeited = is_forfeited(room);
    state.match->ended_by_organiser = ended_by_organiser;
    state.match->forfeiter = view::seat(forfeiter);

    state.tournament = tournament.str();
}

}  // namespace marienbad::model
