#pragma once

// New rooms of each kind. Rooms gives them their code and date.

#include "protocol/requests.hpp"
#include "server/core/room/lessons.hpp"
#include "server/core/room/room.hpp"

namespace marienbad::core {

[[nodiscard]] Room hosted_room(const Player& host, const protocol::request::Create& wish, game::Random& random);
[[nodiscard]] Room lesson_room(const Player& learner, const Lesson& lesson, game::Random& random);
[[nodiscard]] Room matched_room(const PerSeat<Player>& players, bool rated, game::Random& random);

}  // namespace marienbad::core
