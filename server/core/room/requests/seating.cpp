// The requests that enter and leave a room.

#include <algorithm>

#include "server/core/room/requests/referee.hpp"
#include "server/model/views.hpp"

namespace marienbad::core {
namespace {

bool is_shut_out(const RoomContext& here) {
    return here.live.shuts_out(here.call.player.id, here.call.player_created, here.call.options.ip_hash, here.now);
}

Outcome refuse_banned(const RoomContext& here) {
    return {here.room.bans(here.call.player.id) ? refusal("removed_from_room") : refusal("neighbour_removed")};
}

std::size_t spectators_connections(const LiveRoom& live) {
    std::size_t count = live.presence.connections();
    for (const Seat seat : game::both_seats) {
        const auto player = live.room->person_id(seat);
        count -= player ? live.presence.connections_of(*player) : 0;
    }
    return count;
}

/// An invitation to a table's seat is void if it is accepted late, or if its player has started a timed game meanwhile.
bool invitation_stands(const RoomContext& here) {
    const PlayerId player = here.call.player.id;
    const auto keeps_busy = [&](const LiveRoom* live) { return live->room->keeps_busy(player); };
    return here.live.waiting.called == player && std::ranges::none_of(here.directory.rooms_of(player), keeps_busy);
}

}  // namespace

Outcome handle(const protocol::request::Join& /*asked*/, const RoomContext& here) {
    const Player& player = here.call.player;
    if (here.room.seat_of(player.id) && !here.room.bans(player.id)) {
        return {.reply = view::joined(here.room, player.id), .effects = {effect::Enter{}}};
    }
    if (here.room.closing) {
        return {refusal("no_such_room")};
    }
    Room next = here.room;
    if (next.passes_seat_on() && here.live.is_away(Seat::first)) {
        next.vacate(Seat::first);
    }
    const Seat seat = next.is_free(Seat::first) ? Seat::first : Seat::second;
    const bool has_turn = here.call.invited ? invitation_stands(here) : here.live.is_next_in_line(player.id);
    if (!next.is_free(seat) || !has_turn) {
        return {.reply = next.is_bots_table() ? refusal("table_taken") : refusal("room_full"),
                .effects = {effect::Wake{}}};
    }
    if (next.invited.value_or(player.id) != player.id) {
        return {refusal("seat_reserved")};
    }
    if (is_shut_out(here)) {
        return refuse_banned(here);
    }
    if (auto error =
            next.host == player.id ? std::nullopt : here.directory.check_quota(player.id, here.settings.limits)) {
        return {std::move(*error)};
    }
    next.sit(seat, player, here.random);
    protocol::Joined joined = view::joined(next, player.id);
    return {std::move(joined), std::move(next), {effect::Enter{}}};
}

Outcome handle(const protocol::request::Watch& asked, const RoomContext& here) {
    const PlayerId player = here.call.player.id;
    if (is_shut_out(here)) {
        return refuse_banned(here);
    }
    const bool belongs = here.room.seat_of(player) || here.live.presence.has(here.call.connection);
    if (!belongs && spectators_connections(here.live) >= here.settings.limits.spectators_per_room) {
        return {refusal("too_many_spectators")};
    }
    return {.reply = view::joined(here.room, player),
            .effects = {effect::Enter{asked.away ? Attention::away : Attention::present}}};
}

Outcome handle(const protocol::request::Leave& /*asked*/, const RoomContext& here) {
    const PlayerId player = here.call.player.id;
    const bool waiting = here.room.status == Status::waiting;
    if (here.room.position_of(player) && here.live.presence.connections_of(player) == 1) {
        Room next = here.room;
        next.leave_waiting_list(player);
        return {.next = std::move(next), .effects = {effect::Leave{}}};
    }
    if (waiting && here.room.host == player) {
        // The room closes with its host, unless it is standing, is played by days, or has people on its waiting list.
        return here.room.format->is_standing() || !here.room.format->expects_presence() ||
                       !here.room.waiting_list().empty()
                   ? Outcome{.effects = {effect::Leave{}}}
                   : Outcome{.next = protocol::CloseReason::host_left};
    }
    const auto seat = here.room.seat_of(player);
    if (seat && (waiting || here.room.passes_seat_on()) && here.live.presence.connections_of(player) == 1) {
        Room next = here.room;
        next.vacate(*seat);
        return {.next = std::move(next), .effects = {effect::Leave{}}};
    }
    return {.effects = {effect::Leave{}}};
}

}  // namespace marienbad::core
