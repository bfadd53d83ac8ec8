#pragma once

// What players are told of a room, wherever they are.

#include <vector>

#include "server/core/ports/service.hpp"
#include "server/model/live_room.hpp"

namespace marienbad::core {

/// An event for the subscribers of a room.
[[nodiscard]] Event room_event(const LiveRoom& live, Broadcast broadcast, Audience audience = {});

namespace notice {

/// Tells the person in a seat that their game has begun.
[[nodiscard]] Event started(const Room& room, Seat seat);
/// Tells the maker of the offer that stands in `room` that it is refused.
[[nodiscard]] Event declined(const Room& room, const Player& by);
/// Tells whoever is challenged in `room` of it, or that it no longer stands.
[[nodiscard]] Event of_challenge(const Room& room, protocol::NoticeKind kind);
/// Tells someone in a table's room their place in its line.
[[nodiscard]] Event of_place(const Room& room, PlayerId player);
/// Has the first in line sit down, if the seat is free.
[[nodiscard]] std::optional<Event> to_the_seat(const Room& room);
/// All that is to be told once `after` is stored. `before` is null for a new room.
[[nodiscard]] std::vector<Event> of_change(const Room* before, const Room& after);

}  // namespace notice
}  // namespace marienbad::core
