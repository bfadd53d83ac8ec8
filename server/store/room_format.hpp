#pragma once

// A room as stored: a version number, then its members as unsigned LEB128 numbers in the order of `visit_room`.
// A seat records only what kind of occupant it has. Who that person is stands in the row's own columns.

#include <string>
#include <string_view>

#include "server/core/room/room.hpp"

namespace marienbad::store {

[[nodiscard]] std::string pack(const core::Room& room);

/// Throws Failure unless `bytes` is a room whose moves are legal. Its people have no id or name yet.
[[nodiscard]] core::Room unpack(std::string_view bytes);

}  // namespace marienbad::store
