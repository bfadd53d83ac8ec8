// What a player does in a game, and after it.

#include "server/core/room/requests/referee.hpp"
#include "server/model/analysis.hpp"

namespace marienbad::core {
namespace {

std::optional<protocol::Error> check_turn(const Room& room, Seat seat) {
    if (room.status != Status::playing) {
        return room.not_playing();
    }
    if (room.turn() != seat) {
        return refusal("not_your_turn");
    }
    return std::nullopt;
}

protocol::Error illegal_move(const Room& room, std::int64_t row, game::Illegal why) {
    const auto rows = room.board.rows();
    switch (why) {
        case game::Illegal::no_such_row:
            return refusal("no_such_row", std::ssize(rows));
        case game::Illegal::row_empty:
            return refusal("row_empty", row + 1);
        case game::Illegal::takes_nothing:
            return refusal("takes_nothing");
        case game::Illegal::more_than_row:
            return refusal("more_than_row", row + 1, rows[static_cast<std::size_t>(row)]);
        case game::Illegal::more_than_cap:
            break;
    }
    return refusal("more_than_max_take", room.rules.max_take.value_or(0));
}

bool was_played(const Room& room, const protocol::request::Move& move, Seat seat) {
    const auto ply = static_cast<std::size_t>(move.ply.value_or(-1));
    return move.game == room.game && move.undone == room.undone && ply < room.moves.size() &&
           room.mover_of(ply) == seat && room.moves[ply].row == move.row && room.moves[ply].take == move.take;
}

}  // namespace

Outcome handle(const protocol::request::Move& asked, const RoomContext& here, Seat seat) {
    const Room& room = here.room;
    if (asked.ply && (asked.game != room.game || asked.undone != room.undone || *asked.ply != std::ssize(room.moves))) {
        return was_played(room, asked, seat) ? Outcome{} : Outcome{refusal("stale_move")};
    }
    if (auto error = check_turn(room, seat)) {
        return {std::move(*error)};
    }
    const Millis elapsed = here.live.spent(here.now);
    const Millis refund =
        room.clock_runs() ? std::min(elapsed, here.live.lag_quota[seat].refund(here.call.options.lag)) : Millis{0};
    const Millis spent = elapsed - refund;
    // The clock has run out, but the timeout was delayed to allow for lag or a fault in the cluster.
    if (room.clock && room.clock_runs() && spent >= room.clock->remaining[seat]) {
        Room next = here.live.lost_by(seat, EndReason::timeout, here.now);
        return {next.not_playing(), std::move(next)};
    }
    if (const auto why = game::why_illegal(room.rules, room.board, asked.row, asked.take)) {
        return {illegal_move(room, asked.row, *why)};
    }
    Outcome outcome{.next = room};
    get<Room>(outcome.next).play({static_cast<std::uint8_t>(asked.row), static_cast<std::uint8_t>(asked.take)}, spent);
    if (room.clock_runs()) {
        outcome.effects.emplace_back(effect::Refund{seat, refund});
    }
    return outcome;
}

Outcome handle(const protocol::request::Resign& /*asked*/, const RoomContext& here, Seat seat) {
    if (here.room.status != Status::playing) {
        return {here.room.not_playing()};
    }
    return {.next = here.live.lost_by(seat, EndReason::resigned, here.now)};
}

Outcome handle(const protocol::request::Claim& /*asked*/, const RoomContext& here, Seat seat) {
    if (here.room.status != Status::playing) {
        return {here.room.not_playing()};
    }
    if (!here.room.format->expects_presence()) {
        return {refusal("no_claims_by_days")};
    }
    if (!here.live.is_away(other(seat))) {
        return {refusal("opponent_present")};
    }
    const auto wait = std::chrono::ceil<std::chrono::seconds>(
        here.live.claimable_from(other(seat), here.settings.periods) - here.now);
    if (wait.count() > 0) {
        return {here.live.is_spared(other(seat)) ? refusal("too_early_to_abort", wait.count())
                                                 : refusal("too_early_to_claim", wait.count())};
    }
    Room next = here.live.lost_by(other(seat), EndReason::abandoned, here.now);
    next.missed = {other(seat), DeadlineReason::absent};
    return {.next = std::move(next)};
}

Outcome handle(const protocol::request::GiveTime& /*asked*/, const RoomContext& here, Seat seat) {
    constexpr std::chrono::seconds gift{15};
    constexpr std::chrono::hours most_on_a_clock{6};
    if (here.room.status != Status::playing) {
        return {here.room.not_playing()};
    }
    if (!here.room.clock || here.room.format->is_match()) {
        return {here.room.clock ? refusal("no_extra_time_in_match") : refusal("no_clock")};
    }
    Room next = here.room;
    next.clock->remaining[other(seat)] += gift;
    if (next.clock->remaining[other(seat)] > most_on_a_clock) {
        return {refusal("clock_full")};
    }
    return {.next = std::move(next)};
}

Outcome handle(const protocol::request::Hint& /*asked*/, const RoomContext& here, Seat seat) {
    if (auto error = check_turn(here.room, seat)) {
        return {std::move(*error)};
    }
    if (here.room.bot(other(seat)) == nullptr) {
        return {refusal("hints_only_against_bot")};
    }
    Outcome outcome{.reply = advise(here.room, here.live.hints_given), .effects = {effect::CountHint{}}};
    if (here.room.format->keeps_record(here.room) && !here.room.hinted) {
        outcome.next.emplace<Room>(here.room).hinted = true;
    }
    return outcome;
}

}  // namespace marienbad::core
