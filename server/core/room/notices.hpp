#pragma once

// Builds the events that tell players about a room. Notices reach a player even outside that room.

#include <vector>

#include "server/core/ports/service.hpp"
#include "server/model/live_room.hpp"

namespace marienbad::core {

[[nodiscard]] Event room_event(const LiveRoom& live, Broadcast broadcast, Audience audience = {});

namespace notice {

/// Tells the person in a seat that their game has begun.
[[nodiscard]] Event started(const Room& room, Seat seat);
/// Tells the player who made the room's pending offer that it was declined.
[[nodiscard]] Event declined(const Room& room, const Player& by);
/// Tells the invited player that they have been challenged, or that the challenge was withdrawn.
[[nodiscard]] Event of_challenge(const Room& room, protocol::NoticeKind kind);
/// Tells a player their position on a table's waiting list.
[[nodiscard]] Event of_waiting_position(const Room& room, PlayerId player);
/// Invites a player on the waiting list to sit down.
[[nodiscard]] Event seat_offered(const Room& room, PlayerId player);
/// The events to publish once `after` is stored. `before` is null for a new room.
[[nodiscard]] std::vector<Event> of_change(const Room* before, const Room& after);

}  // namespace notice
}  // namespace marienbad::core
