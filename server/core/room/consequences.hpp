#pragma once

#include <memory>

#include "server/core/ports/records.hpp"

namespace marienbad::core {

/// All that must be stored when `before` becomes `after`. History, ratings and lessons go into the same commit as
/// the result, which is why each is counted exactly once.
[[nodiscard]] Records records_for(const Room& before, const std::shared_ptr<const Room>& after, WallTime now);

/// Whether someone has sat down or got up.
[[nodiscard]] bool reseated(const Room& before, const Room& after);

}  // namespace marienbad::core
