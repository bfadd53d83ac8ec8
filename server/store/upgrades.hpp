// Fills in the data that a database of an earlier format lacks. Its tables already have all of today's columns.
#pragma once

#include "server/store/database.hpp"

namespace marienbad::store {

void upgrade_data(Database& database, std::int64_t from_version);

}  // namespace marienbad::store
