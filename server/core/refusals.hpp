#pragma once

// The refusals that more than one part gives, and those whose wording takes some work.

#include <string>

#include "protocol/error.hpp"
#include "protocol/requests.hpp"
#include "server/core/room/room.hpp"

namespace marienbad::core::refusal {

[[nodiscard]] protocol::Error unavailable();
[[nodiscard]] protocol::Error no_such_room();
[[nodiscard]] protocol::Error no_such_tournament();
[[nodiscard]] protocol::Error no_such_player(std::string field);
[[nodiscard]] protocol::Error bad_cursor();
[[nodiscard]] protocol::Error not_playing(const Room& room);
[[nodiscard]] protocol::Error illegal_move(const Room& room, const protocol::request::Move& move, game::Illegal why);

}  // namespace marienbad::core::refusal
