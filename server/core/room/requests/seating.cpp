// Coming into a room, and going out of it.

#include "server/core/room/requests/referee.hpp"
#include "server/core/room/views.hpp"

namespace marienbad::core {
namespace {

constexpr std::size_t max_banned = 200;

Outcome refuse_banned() {
    return refuse(protocol::ErrorCode::not_allowed, "The host has removed you from this room. Find another.");
}

std::size_t spectators_connections(const LiveRoom& live) {
    std::size_t count = live.presence.connections();
    for (const Seat seat : game::both_seats) {
        const auto player = live.room->person_id(seat);
        count -= player ? live.presence.connections_of(*player) : 0;
    }
    return count;
}

}  // namespace

Outcome handle(const protocol::request::Join& /*asked*/, const Situation& here) {
    const Player& player = here.call.player;
    if (here.room.seat_of(player.id)) {
        return {.reply = view::joined(here.room, player.id), .effects = {effect::Enter{}}};
    }
    Room next = here.room;
    if (next.passes_seat_on() && here.live.is_away(Seat::first)) {
        next.vacate(Seat::first);
    }
    const Seat seat = next.is_free(Seat::first) ? Seat::first : Seat::second;
    if (!next.is_free(seat)) {
        return refuse(protocol::ErrorCode::room_full, "Both seats are taken. You can watch instead.");
    }
    if (next.bans(player.id)) {
        return refuse_banned();
    }
    if (auto error =
            next.host == player.id ? std::nullopt : here.directory.check_quota(player.id, here.settings.limits)) {
        return {std::move(*error)};
    }
    next.sit(seat, player, here.random);
    protocol::Joined joined = view::joined(next, player.id);
    return {std::move(joined), std::move(next), {effect::Enter{}}};
}

Outcome handle(const protocol::request::Watch& asked, const Situation& here) {
    const PlayerId player = here.call.player.id;
    if (here.room.bans(player)) {
        return refuse_banned();
    }
    const bool belongs = here.room.seat_of(player) || here.live.presence.has(here.call.connection);
    if (!belongs && spectators_connections(here.live) >= here.settings.limits.spectators_per_room) {
        return refuse(protocol::ErrorCode::limit_reached,
                      "This room has as many spectators as it can hold. Try again later.");
    }
    return {.reply = view::joined(here.room, player),
            .effects = {effect::Enter{asked.away ? Attention::away : Attention::present}}};
}

Outcome handle(const protocol::request::Leave& /*asked*/, const Situation& here) {
    const PlayerId player = here.call.player.id;
    const bool waiting = here.room.status == Status::waiting;
    if (waiting && here.room.host == player) {
        return {.next = protocol::CloseReason::host_left};
    }
    const auto seat = here.room.seat_of(player);
    if (seat && (waiting || here.room.passes_seat_on()) && here.live.presence.connections_of(player) == 1) {
        Room next = here.room;
        next.vacate(*seat);
        return {.next = std::move(next), .effects = {effect::Leave{}}};
    }
    return {.effects = {effect::Leave{}}};
}

Outcome handle(const protocol::request::Remove& asked, const Situation& here) {
    using protocol::ErrorCode;
    const auto target = parse_player_id(asked.player);
    if (!target) {
        return refuse(ErrorCode::bad_request, R"(The field "player" must be the id of a person.)", "player");
    }
    if (here.room.host != here.call.player.id || here.room.host == target) {
        return refuse(ErrorCode::not_allowed, "Only the host can remove someone, and not themselves.");
    }
    const auto seat = here.room.seat_of(*target);
    if (seat && here.room.status == Status::playing) {
        return refuse(ErrorCode::not_allowed, "A player cannot be removed during a game. Finish or resign it first.");
    }
    if (here.room.bans(*target)) {
        return {};
    }
    if (here.room.banned.size() >= max_banned) {
        return refuse(ErrorCode::limit_reached, "Too many people have been removed from this room. Host a new one.");
    }
    Room next = here.room;
    next.banned.push_back(*target);
    if (seat) {
        next.vacate(*seat);
    }
    return {.next = std::move(next), .effects = {effect::Expel{*target}}};
}

}  // namespace marienbad::core
