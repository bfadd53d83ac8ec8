#include "server/core/room/requests/referee.hpp"

namespace marienbad::core {

Outcome handle(const protocol::request::Say& asked, const RoomContext& here) {
    if (!here.settings.chat) {
        return {refusal("chat_off_on_server")};
    }
    if (here.room.chat_off) {
        return {is<TournamentMatch>(here.room.format) ? refusal("chat_off_in_tournament")
                                                      : refusal("chat_off_in_room")};
    }
    const auto seat = here.room.seat_of(here.call.player.id);
    const bool aside = !seat && here.room.status != Status::waiting && !here.room.is_over();
    return {.next = ChatMessage{here.call.player, seat, aside ? here.room.game : 0, asked.text}};
}

Outcome handle(const protocol::request::Mute& asked, const RoomContext& /*here*/) {
    const auto whom = asked.player ? parse_player_id(*asked.player) : std::nullopt;
    if (asked.player && !whom) {
        return {refusal("no_such_player")};
    }
    return {.effects = {effect::Mute{asked.muted, whom}}};
}

}  // namespace marienbad::core
