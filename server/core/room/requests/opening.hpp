#pragma once

#include "server/core/room/open_rooms.hpp"

namespace marienbad::core {

using Opening = std::variant<Room, protocol::Error>;

/// Builds the room that `create` or `learn` asks for, with no code yet, or gives the reason to refuse. `call` must
/// outlive the task.
Task<Opening> judge_opening(const Call& call, Context& context, const OpenRooms& rooms);

/// Reads a standing table for someone who wants a side game at it, or gives the reason why they may not have one. It
/// reads the store, because the table may be on another node.
[[nodiscard]] Opening table_for_side_game(Database& database, std::optional<RoomCode> code, PlayerId visitor);

}  // namespace marienbad::core
