#pragma once

#include <string_view>

#include "server/core/ports/read_queue.hpp"
#include "server/core/ports/service.hpp"

namespace marienbad::core {

/// The log's entry for what the operator has done in a room or a tournament. It must be stored in the same commit as
/// the change itself, so that no action goes unlogged. `detail` follows the code, and may be empty.
[[nodiscard]] row::Action audit_record(const Call& call, std::string_view detail, WallTime now);

}  // namespace marienbad::core
