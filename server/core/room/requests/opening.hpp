#pragma once

#include "server/core/room/open_rooms.hpp"

namespace marienbad::core {

using Opening = std::variant<Room, protocol::Error>;

/// Builds the room that `create` or `learn` asks for, with no code yet, or gives the reason to refuse. `call` must
/// outlive the task.
Task<Opening> judge_opening(const Call& call, Context& context, const OpenRooms& rooms);

}  // namespace marienbad::core
