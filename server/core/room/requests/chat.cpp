#include "server/core/room/requests/referee.hpp"
#include "server/core/room/views.hpp"

namespace marienbad::core {

Outcome handle(const protocol::request::Say& asked, const Situation& here) {
    if (!here.settings.chat) {
        return refuse(protocol::ErrorCode::not_allowed, "Chat is turned off on this server.");
    }
    const auto seat = here.room.seat_of(here.call.player.id);
    Event line = here.live.event(
        protocol::Chat{here.room.code.str(), view::person(here.call.player), asked.text, view::seat(seat)});
    line.speaker = here.call.player.id;
    line.spectators_only = here.room.status == Status::playing && !seat;
    return {.effects = {effect::Publish{std::move(line)}}};
}

Outcome handle(const protocol::request::Mute& asked, const Situation& /*here*/) {
    return {.effects = {effect::Mute{asked.muted}}};
}

}  // namespace marienbad::core
