#pragma once

#include <cstdint>

#include "server/store/database.hpp"

namespace marienbad::store {

/// Copies everything from a SQLite database into an empty PostgreSQL one, in one transaction. Both have the latest
/// schema. Returns the number of rows.
std::int64_t import_all(Database& from, Database& into);

}  // namespace marienbad::store
