#pragma once

#include <optional>

#include "server/core/ports/records.hpp"
#include "server/store/database.hpp"

namespace marienbad::store {

/// Names one lease. It is never used again once that lease is lost.
enum class Epoch : std::int64_t {};

/// Writes `records` in one transaction, and returns once they are on disk. With an `epoch` it writes nothing unless
/// that lease still holds, and new rooms belong to it. Throws Failure if nothing was written.
void commit(Database& database, const core::Records& records, std::optional<Epoch> epoch = std::nullopt);

}  // namespace marienbad::store
