// What only a room's host may do.

#include "server/core/room/requests/referee.hpp"

namespace marienbad::core {
namespace {

constexpr std::size_t max_banned = 200;

}  // namespace

Outcome handle(const protocol::request::Remove& asked, const RoomContext& here) {
    const auto target = parse_player_id(asked.player);
    if (!target) {
        return {refusal("not_a_player_id")};
    }
    if (here.room.host != here.call.player.id || here.room.host == target) {
        return {here.room.host == here.call.player.id ? refusal("removing_yourself") : refusal("only_host_removes")};
    }
    const auto seat = here.room.seat_of(*target);
    const bool in_game = seat && here.room.status == Status::playing;
    if (in_game && here.room.seat_of(here.call.player.id)) {
        return {refusal("removing_opponent")};
    }
    if (here.room.bans(*target)) {
        return {};
    }
    if (here.room.banned.size() >= max_banned && !here.room.format->is_standing()) {
        return {refusal("too_many_removed")};
    }
    Room next = here.room;
    if (next.banned.size() >= max_banned) {
        next.banned.erase(next.banned.begin());  // A standing table may last for years, so it drops its oldest ban.
    }
    next.banned.push_back(*target);
    next.leave_waiting_list(*target);
    if (in_game) {
        next.finish({std::nullopt, EndReason::aborted}, here.live.spent(here.now));  // A later change frees the seat.
    } else if (seat) {
        next.vacate(*seat);
    }
    return {.next = std::move(next), .effects = {effect::Expel{*target}}};
}

Outcome handle(const protocol::request::Close& /*asked*/, const RoomContext& here) {
    if (here.room.host != here.call.player.id && !here.call.by_operator) {
        return {refusal("only_host_closes")};
    }
    if (here.room.result && !here.room.is_over()) {
        return {refusal("between_games")};
    }
    if (here.room.status != Status::playing) {
        return {.next = protocol::CloseReason::host_left};
    }
    Room next = here.room;
    // The host of a side game is its player, who must not be able to keep a loss out of the table's record.
    const bool resigns = is<SideGame>(next.format) && !here.call.by_operator && next.has_moved(Seat::first);
    next.finish(
        {resigns ? std::optional{Seat::second} : std::nullopt, resigns ? EndReason::resigned : EndReason::aborted},
        here.live.spent(here.now));
    next.closing = true;
    return {.next = std::move(next)};
}

Outcome handle(const protocol::request::AllowChat& asked, const RoomContext& here) {
    if (here.room.host != here.call.player.id) {
        return {refusal("only_host_sets_chat")};
    }
    if (here.room.chat_off != asked.on) {
        return {};
    }
    Room next = here.room;
    next.chat_off = !asked.on;
    return {.next = std::move(next)};
}

}  // namespace marienbad::core
