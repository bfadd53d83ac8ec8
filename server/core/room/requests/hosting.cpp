// What only a room's host may do.

#include "server/core/room/requests/referee.hpp"

namespace marienbad::core {
namespace {

constexpr std::size_t max_banned = 200;

}  // namespace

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

Outcome handle(const protocol::request::Close& /*asked*/, const Situation& here) {
    if (here.room.host != here.call.player.id) {
        return refuse(protocol::ErrorCode::not_allowed, "Only the host can close a room.");
    }
    if (here.room.status != Status::playing) {
        return {.next = protocol::CloseReason::host_left};
    }
    Room next = here.room;
    next.finish({std::nullopt, EndReason::aborted}, here.live.spent(here.now));
    next.closing = true;
    return {.next = std::move(next)};
}

}  // namespace marienbad::core
