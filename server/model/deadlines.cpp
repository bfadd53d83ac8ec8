#include "server/model/deadlines.hpp"

#include <algorithm>

namespace marienbad::model {
namespace {

std::optional<Room> store_renames(const Expiry& expiry) {
    Room next = *expiry.live.room;
    for (const Player& player : expiry.live.renames) {
        if (const auto seat = next.seat_of(player.id)) {
            next.seats[*seat] = player;
        }
    }
    return next;
}

std::optional<Room> obey_order(const Expiry& expiry) {
    return expiry.live.order->applied_to(*expiry.live.room, expiry.live.spent(expiry.now));
}

std::optional<Room> play_for_bot(const Expiry& expiry) {
    Room next = *expiry.live.room;
    const Millis spent = expiry.live.spent(expiry.now);
    next.play(game::choose_move(*next.bot(expiry.seat), next.rules, next.board, expiry.random),
              next.clock ? std::min(spent, next.clock->remaining[expiry.seat] / 2) : spent);
    return next;
}

std::optional<Room> let_offer_lapse(const Expiry& expiry) {
    Room next = *expiry.live.room;
    if (next.status == Status::playing) {
        next.drop_offer();
    }
    next.offer.reset();  // A rematch offer that lapses does not count towards the limit on offers.
    return next;
}

bool will_not_return(const LiveRoom& live, Seat seat) {
    return live.room->person(seat) != nullptr && (live.room->person(seat)->deleted || live.is_banned[seat]);
}

void plan_any_waiting(const LiveRoom& live, const Periods& periods, Plan& plan) {
    const Room& room = *live.room;
    for (const Seat seat : game::both_seats) {
        if (will_not_return(live, seat)) {
            plan.add(live.phase_began, room.person_id(seat) == room.host ? action::close : action::vacate, seat);
        }
    }
    room.format->plan_waiting(live, periods, plan);
}

void plan_any_playing(const LiveRoom& live, const Periods& periods, Plan& plan) {
    const Room& room = *live.room;
    const Seat mover = room.turn();
    for (const Seat seat : game::both_seats) {
        if (will_not_return(live, seat)) {
            plan.add(live.phase_began, action::forfeit, seat);
        } else if (live.is_missed(seat) && room.person(other(seat)) != nullptr) {
            plan.warn({live.claimable_from(seat, periods), DeadlineReason::absent, seat});
        }
    }
    if (room.bot(mover) != nullptr) {
        // A bot that is short of time moves sooner. Its clock never runs out, even if the server is slow.
        const Millis affordable = room.clock ? room.clock->remaining[mover] / 8 : periods.bot_delay;
        const bool for_people =
            room.is_public || room.person(other(mover)) == nullptr || !room.person(other(mover))->program;
        plan.add(live.phase_began + (for_people ? std::min(periods.bot_delay, affordable) : Millis{0}), play_for_bot,
                 mover);
    } else if (room.clock && room.clock_runs()) {
        const Millis in_flight = live.lag_quota[mover].refund(live.lag_of(mover));
        plan.enforce({live.clock_starts + room.clock->remaining[mover], DeadlineReason::clock, mover},
                     action::lose_on_time, in_flight + periods.loss_delay);
    }
    room.format->plan_playing(live, periods, plan);
}

void plan_any_finished(const LiveRoom& live, const Periods& periods, Plan& plan) {
    const Room& room = *live.room;
    room.format->plan_finished(live, periods, plan);
    for (const Seat seat : game::both_seats) {
        if (const auto player = room.person_id(seat); player && room.bans(*player)) {
            plan.add(live.phase_began, action::vacate, seat);  // The host removed this player during the game.
        }
    }
    if (room.series_goes_on() && !live.is_missed(Seat::first) && !live.is_missed(Seat::second)) {
        // A player who has just come back needs time to see how the last game ended.
        const Instant when = std::max(live.phase_began, live.player_returned) + periods.between_series_games;
        plan.add(std::max(when, live.series_held_until), action::start_next_game);
    }
}

}  // namespace

std::optional<Room> action::abort(const Expiry& expiry) {
    Room next = *expiry.live.room;
    next.finish({std::nullopt, EndReason::aborted}, expiry.live.spent(expiry.now));
    return next;
}

std::optional<Room> action::forfeit(const Expiry& expiry) {
    return expiry.live.lost_by(expiry.seat, EndReason::abandoned, expiry.now);
}

std::optional<Room> action::lose_on_time(const Expiry& expiry) {
    return expiry.live.lost_by(expiry.seat, EndReason::timeout, expiry.now);
}

std::optional<Room> action::start_next_game(const Expiry& expiry) {
    Room next = *expiry.live.room;
    next.start_next_game();
    return next;
}

std::optional<Room> action::vacate(const Expiry& expiry) {
    Room next = *expiry.live.room;
    next.vacate(expiry.seat);
    return next;
}

std::optional<Room> action::close(const Expiry& /*expiry*/) {
    return std::nullopt;
}

Millis patience_with(const Room& room, const Periods& periods) {
    return room.is_public ? periods.deserted : periods.long_deserted();
}

Plan plan_of(const LiveRoom& live, const Periods& periods) {
    const Room& room = *live.room;
    Plan plan;
    if (room.closing) {
        plan.add(live.phase_began, action::close);
        return plan;
    }
    if (!live.renames.empty()) {
        plan.add(live.phase_began, store_renames);
    }
    if (live.order && !live.order->is_met_by(room)) {
        plan.add(live.phase_began, obey_order);
    }
    switch (room.status) {
        case Status::waiting:
            plan_any_waiting(live, periods, plan);
            break;
        case Status::playing:
            plan_any_playing(live, periods, plan);
            break;
        case Status::finished:
            plan_any_finished(live, periods, plan);
            break;
    }
    if (const auto maker = room.offer; maker && !room.invited && live.is_missed(*maker)) {
        plan.add(std::max(live.away_since[*maker], live.excused_until[*maker]), let_offer_lapse, *maker);
    }
    room.format->plan_unused(live, periods, plan);
    return plan;
}

}  // namespace marienbad::model
