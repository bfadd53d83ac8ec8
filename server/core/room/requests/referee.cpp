#include "server/core/room/requests/referee.hpp"

namespace marienbad::core {

Outcome judge(const RoomContext& here) {
    using protocol::ErrorCode;
    return visit(
        [&]<class Request>(const Request& asked) -> Outcome {
            if constexpr (Request::traits.to != protocol::Destination::room) {
                fail_assertion("a room gets only what is addressed to it", std::source_location::current());
            } else if (!Request::traits.from_outside && !here.live.presence.has(here.call.connection)) {
                return refuse(ErrorCode::not_seated, "This connection is not in that room. Join or watch it first.");
            } else if constexpr (requires { handle(asked, here, Seat{}); }) {
                const auto seat = here.room.seat_of(here.call.player.id);
                return seat ? handle(asked, here, *seat)
                            : refuse(ErrorCode::not_seated, "You are watching. Only players can do that.");
            } else {
                return handle(asked, here);
            }
        },
        here.call.request);
}

}  // namespace marienbad::core
