#include "server/core/room/requests/referee.hpp"

namespace marienbad::core {

Outcome judge(const RoomContext& here) {
    return dispatch<protocol::Destination::room, Outcome>(
        here.call.request, [&]<class Request>(const Request& asked) -> Outcome {
            if (!Request::traits.from_outside && !here.live.presence.has(here.call.connection)) {
                return {refusal("not_in_room")};
            }
            if constexpr (Request::traits.players_only) {
                const auto seat = here.room.seat_of(here.call.player.id);
                return seat ? handle(asked, here, *seat) : Outcome{refusal("only_watching")};
            } else {
                return handle(asked, here);
            }
        });
}

}  // namespace marienbad::core
