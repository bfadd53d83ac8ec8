#pragma once

#include <functional>
#include <optional>

#include "server/core/ports/records.hpp"
#include "server/store/database.hpp"

namespace marienbad::store {

/// Names one lease. It is never used again once that lease is lost.
enum class Epoch : std::int64_t {};

/// Writes `records` in one transaction, and returns once they are on disk. With an `epoch` it writes nothing unless
/// that lease still holds, and new rooms belong to it. Throws Failure if nothing was written.
void commit(Database& database, const core::Records& records, std::optional<Epoch> epoch = std::nullopt);

/// Moves a room that cannot be read to `damaged_rooms`, where nothing reads it.
void set_aside(Database& database, RoomCode code);

/// Gives `each` every open room of a server that runs alone, and sets aside those that cannot be read.
void load_open_rooms(Database& database, const std::function<void(Room)>& each);

}  // namespace marienbad::store
