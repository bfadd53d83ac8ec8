// What a player does in a game, and after it.

#include "server/core/query/analysis.hpp"
#include "server/core/refusals.hpp"
#include "server/core/room/requests/referee.hpp"

namespace marienbad::core {
namespace {

std::optional<protocol::Error> check_turn(const Room& room, Seat seat) {
    if (room.status != Status::playing) {
        return refusal::not_playing(room);
    }
    if (room.turn() != seat) {
        return protocol::Error{protocol::ErrorCode::not_your_turn,
                               "It is not your turn. Wait for your opponent's move."};
    }
    return std::nullopt;
}

bool was_played(const Room& room, const protocol::request::Move& move, Seat seat) {
    const auto ply = static_cast<std::size_t>(move.ply.value_or(-1));
    return move.game == room.game && ply < room.moves.size() && room.mover_of(ply) == seat &&
           room.moves[ply].row == move.row && room.moves[ply].take == move.take;
}

}  // namespace

Outcome handle(const protocol::request::Move& asked, const Situation& here, Seat seat) {
    const Room& room = here.room;
    if (asked.ply && (asked.game != room.game || *asked.ply != std::ssize(room.moves))) {
        return was_played(room, asked, seat)
                   ? Outcome{}
                   : refuse(protocol::ErrorCode::stale_move, "The board has changed since. Look again, then move.");
    }
    if (auto error = check_turn(room, seat)) {
        return {std::move(*error)};
    }
    const Millis spent = here.live.spent(here.now);
    if (room.clock && room.clock_runs() && spent >= room.clock->remaining[seat]) {  // The flag was waiting for word.
        Room next = here.live.lost_by(seat, EndReason::timeout, here.now);
        return {refusal::not_playing(next), std::move(next)};
    }
    if (const auto why = game::why_illegal(room.rules, room.board, asked.row, asked.take)) {
        return {refusal::illegal_move(room, asked, *why)};
    }
    Outcome outcome{.next = room};
    std::get<Room>(outcome.next)
        .play({static_cast<std::uint8_t>(asked.row), static_cast<std::uint8_t>(asked.take)}, spent);
    return outcome;
}

Outcome handle(const protocol::request::Resign& /*asked*/, const Situation& here, Seat seat) {
    if (here.room.status != Status::playing) {
        return {refusal::not_playing(here.room)};
    }
    return {.next = here.live.lost_by(seat, EndReason::resigned, here.now)};
}

Outcome handle(const protocol::request::Claim& /*asked*/, const Situation& here, Seat seat) {
    using protocol::ErrorCode;
    if (here.room.status != Status::playing) {
        return {refusal::not_playing(here.room)};
    }
    if (!here.live.is_away(other(seat))) {
        return refuse(ErrorCode::too_early,
                      "Your opponent is here. You can claim only once they have been gone a while.");
    }
    const auto wait = std::chrono::ceil<std::chrono::seconds>(
        here.live.claimable_from(other(seat), here.settings.periods) - here.now);
    if (wait.count() > 0) {
        return refuse(ErrorCode::too_early, "Your opponent may yet come back. You can claim the win in " +
                                                std::to_string(wait.count()) + " s.");
    }
    return {.next = here.live.lost_by(other(seat), EndReason::abandoned, here.now)};
}

Outcome handle(const protocol::request::Rematch& /*asked*/, const Situation& here, Seat seat) {
    if (auto error = here.room.why_no_rematch()) {
        return {std::move(*error)};
    }
    if (here.room.rematch[seat]) {
        return {};
    }
    Room next = here.room;
    next.rematch[seat] = true;
    next.rematch[other(seat)] = next.rematch[other(seat)] && !here.live.is_away(other(seat));
    if (next.rematch[other(seat)] || next.bot(other(seat)) != nullptr) {
        next.start_next_game();
    }
    return {.next = std::move(next)};
}

Outcome handle(const protocol::request::Hint& /*asked*/, const Situation& here, Seat seat) {
    if (auto error = check_turn(here.room, seat)) {
        return {std::move(*error)};
    }
    if (here.room.bot(other(seat)) == nullptr) {
        return refuse(protocol::ErrorCode::not_allowed, "Hints are only for games against a bot.");
    }
    return {.reply = advise(here.room, here.live.hints_given), .effects = {effect::CountHint{}}};
}

}  // namespace marienbad::core
