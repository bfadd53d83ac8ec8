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
    return move.game == room.game && move.undone == room.undone && ply < room.moves.size() &&
           room.mover_of(ply) == seat && room.moves[ply].row == move.row && room.moves[ply].take == move.take;
}

}  // namespace

Outcome handle(const protocol::request::Move& asked, const RoomContext& here, Seat seat) {
    const Room& room = here.room;
    if (asked.ply && (asked.game != room.game || asked.undone != room.undone || *asked.ply != std::ssize(room.moves))) {
        return was_played(room, asked, seat)
                   ? Outcome{}
                   : refuse(protocol::ErrorCode::stale_move, "The board has changed since. Look again, then move.");
    }
    if (auto error = check_turn(room, seat)) {
        return {std::move(*error)};
    }
    const Millis elapsed = here.live.spent(here.now);
    const Millis refund =
        room.clock_runs() ? std::min(elapsed, here.live.lag_quota[seat].refund(here.call.options.lag)) : Millis{0};
    const Millis spent = elapsed - refund;
    if (room.clock && room.clock_runs() && spent >= room.clock->remaining[seat]) {  // The flag was waiting for word.
        Room next = here.live.lost_by(seat, EndReason::timeout, here.now);
        return {refusal::not_playing(next), std::move(next)};
    }
    if (const auto why = game::why_illegal(room.rules, room.board, asked.row, asked.take)) {
        return {refusal::illegal_move(room, asked, *why)};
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
        return {refusal::not_playing(here.room)};
    }
    return {.next = here.live.lost_by(seat, EndReason::resigned, here.now)};
}

Outcome handle(const protocol::request::Claim& /*asked*/, const RoomContext& here, Seat seat) {
    using protocol::ErrorCode;
    if (here.room.status != Status::playing) {
        return {refusal::not_playing(here.room)};
    }
    if (!here.room.ask([](auto& format) { return format.expects_presence(); })) {
        return refuse(ErrorCode::not_allowed, "In a game by days nobody need be here. It ends if a move is overdue.");
    }
    if (!here.live.is_away(other(seat))) {
        return refuse(ErrorCode::too_early,
                      "Your opponent is here. You can claim only once they have been gone a while.");
    }
    const auto wait = std::chrono::ceil<std::chrono::seconds>(
        here.live.claimable_from(other(seat), here.settings.periods) - here.now);
    if (wait.count() > 0) {
        const std::string claim = here.live.is_spared(other(seat)) ? "abort the game" : "claim the win";
        return refuse(ErrorCode::too_early, "Your opponent may yet come back. You can " + claim + " in " +
                                                std::to_string(wait.count()) + " s.");
    }
    return {.next = here.live.lost_by(other(seat), EndReason::abandoned, here.now)};
}

Outcome handle(const protocol::request::GiveTime& /*asked*/, const RoomContext& here, Seat seat) {
    using protocol::ErrorCode;
    constexpr std::chrono::seconds gift{15};
    constexpr std::chrono::hours most_on_a_clock{6};
    if (here.room.status != Status::playing) {
        return {refusal::not_playing(here.room)};
    }
    if (!here.room.clock || here.room.is_match()) {
        return refuse(ErrorCode::not_allowed,
                      here.room.clock ? "Time cannot be given in a match." : "This game has no clock.");
    }
    Room next = here.room;
    next.clock->remaining[other(seat)] += gift;
    if (next.clock->remaining[other(seat)] > most_on_a_clock) {
        return refuse(ErrorCode::limit_reached, "A clock holds six hours at most.");
    }
    return {.next = std::move(next)};
}

Outcome handle(const protocol::request::Hint& /*asked*/, const RoomContext& here, Seat seat) {
    if (auto error = check_turn(here.room, seat)) {
        return {std::move(*error)};
    }
    if (here.room.bot(other(seat)) == nullptr) {
        return refuse(protocol::ErrorCode::not_allowed, "Hints are only for games against a bot.");
    }
    Outcome outcome{.reply = advise(here.room, here.live.hints_given), .effects = {effect::CountHint{}}};
    if (here.room.bots_table() != nullptr && !here.room.hinted) {
        outcome.next.emplace<Room>(here.room).hinted = true;
    }
    return outcome;
}

}  // namespace marienbad::core
