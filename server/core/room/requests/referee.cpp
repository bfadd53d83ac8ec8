#include "server/core/room/requests/referee.hpp"

namespace marienbad::core {

Outcome judge(const RoomContext& here) {
    return visit(
        [&]<class Request>(const Request& asked) -> Outcome {
            if constexpr (Request::traits.to != protocol::Destination::room) {
                fail_assertion("a room gets only what is addressed to it", std::source_location::current());
            } else if (!Request::traits.from_outside && !here.live.presence.has(here.call.connection)) {
                return {refusal("not_in_room")};
            } else if constexpr (requires { handle(asked, here, Seat{}); }) {
                const auto seat = here.room.seat_of(here.call.player.id);
                return seat ? handle(asked, here, *seat) : Outcome{refusal("only_watching")};
            } else {
                return handle(asked, here);
            }
        },
        here.call.request);
}

}  // namespace marienbad::core
