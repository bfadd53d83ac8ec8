#include "server/core/room/deadlines.hpp"

#include <algorithm>

namespace marienbad::core {
namespace {

using Kind = Deadline::Kind;

/// Keeps the earliest of the appointments offered, and of equals the first.
struct Earliest {
    Deadline found;

    void offer(Instant when, Kind kind, Seat seat = Seat::first) {
        if (when < found.when) {
            found = {when, kind, seat};
        }
    }
};

void plan_waiting(const LiveRoom& live, const Periods& periods, Earliest& earliest) {
    const Room& room = *live.room;
    const Millis patience = room.is_public ? periods.deserted : periods.long_deserted();
    for (const Seat seat : game::both_seats) {
        if (live.is_away(seat)) {
            earliest.offer(live.away_since[seat] + patience, room.is_table ? Kind::vacate : Kind::close, seat);
        }
    }
    // A bot's table is meant to be left standing.
    if (live.presence.people() == 0 && !room.is_bot_table()) {
        earliest.offer(live.emptied + patience, Kind::close);
    }
    earliest.offer(live.last_used + periods.idle, Kind::close);
}

void plan_first_move(const LiveRoom& live, const Periods& periods, Earliest& earliest) {
    const Room& room = *live.room;
    if (!room.rated) {
        earliest.offer(live.clock_starts + (room.clock ? periods.first_move_timed : periods.first_move_untimed),
                       Kind::abort);
        return;
    }
    // A rated match can be called off before its first move. After that, not turning up loses.
    const bool under_way = room.game > 1;
    earliest.offer(live.clock_starts + periods.first_move_rated, under_way ? Kind::forfeit : Kind::abort, room.turn());
    for (const Seat seat : game::both_seats) {
        if (under_way && live.is_away(seat)) {
            earliest.offer(live.away_since[seat] + periods.claim_after, Kind::forfeit, seat);
        }
    }
}

void plan_playing(const LiveRoom& live, const Periods& periods, Earliest& earliest) {
    const Room& room = *live.room;
    const Seat mover = room.turn();
    if (room.bot(mover) != nullptr) {
        // Short of time, a bot hurries. It is never flagged for the server being slow.
        const Millis affordable = room.clock ? room.clock->remaining[mover] / 8 : periods.bot_delay;
        earliest.offer(live.phase_began + std::min(periods.bot_delay, affordable), Kind::bot_move);
    } else if (room.clock && room.clock_runs()) {
        earliest.offer(live.clock_starts + room.clock->remaining[mover], Kind::flag);
    }
    if (room.moves.empty()) {
        plan_first_move(live, periods, earliest);
    }
    if (room.is_bot_table() && live.is_away(Seat::first)) {
        // The bot claims, as a person would, so that a challenger who walks off does not block the table.
        earliest.offer(live.away_since[Seat::first] + std::max(periods.claim_after, periods.restart_grace),
                       Kind::forfeit);
    }
    const auto is_here = [&](Seat seat) { return room.person(seat) != nullptr && !live.is_away(seat); };
    if (std::ranges::none_of(game::both_seats, is_here)) {
        earliest.offer(std::ranges::max(live.away_since.values) + periods.long_deserted(), Kind::abort);
    }
    earliest.offer(live.last_used + periods.idle, Kind::abort);
}

void plan_finished(const LiveRoom& live, const Periods& periods, Earliest& earliest) {
    const Room& room = *live.room;
    if (room.result && room.match_continues()) {
        const bool loser_left = room.result->reason == EndReason::abandoned;
        earliest.offer(live.phase_began + (loser_left ? Millis{0} : periods.between_rated_games), Kind::next_game);
    }
    if (room.is_bot_table() && live.is_away(Seat::first)) {
        earliest.offer(std::max(live.away_since[Seat::first], live.phase_began) + periods.table_turnover, Kind::vacate);
    }
    if (live.presence.people() == 0) {
        earliest.offer(std::max(live.emptied, live.phase_began) + periods.deserted, Kind::close);
    }
    earliest.offer(live.last_used + periods.idle, Kind::close);
}

void play_for_bot(Room& room, Millis spent, game::Random& random) {
    const Seat mover = room.turn();
    const Millis charged = room.clock ? std::min(spent, room.clock->remaining[mover] / 2) : spent;
    room.play(game::choose_move(*room.bot(mover), room.rules, room.board, random), charged);
}

}  // namespace

Deadline next_appointment(const LiveRoom& live, const Periods& periods) {
    Earliest earliest;
    if (!live.renames.empty()) {
        earliest.offer(live.phase_began, Kind::rename);
    }
    switch (live.room->status) {
        case Status::waiting:
            plan_waiting(live, periods, earliest);
            break;
        case Status::playing:
            plan_playing(live, periods, earliest);
            break;
        case Status::finished:
            plan_finished(live, periods, earliest);
            break;
    }
    return earliest.found;
}

Verdict keep(const Deadline& appointment, const LiveRoom& live, game::Random& random, Instant now) {
    Room next = *live.room;
    switch (appointment.kind) {
        case Kind::rename:
            for (const Player& player : live.renames) {
                if (const auto seat = next.seat_of(player.id)) {
                    next.seats[*seat] = player;
                }
            }
            break;
        case Kind::bot_move:
            play_for_bot(next, live.spent(now), random);
            break;
        case Kind::flag:
            next.finish({other(next.turn()), EndReason::timeout}, live.spent(now));
            break;
        case Kind::forfeit:
            next.finish({other(appointment.seat), EndReason::abandoned}, live.spent(now));
            break;
        case Kind::abort:
            next.finish({std::nullopt, EndReason::aborted}, live.spent(now));
            break;
        case Kind::next_game:
            next.start_next_game();
            break;
        case Kind::vacate:
            next.vacate(appointment.seat);
            break;
        case Kind::close:
            return protocol::CloseReason::idle;
    }
    return next;
}

}  // namespace marienbad::core
