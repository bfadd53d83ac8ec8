#pragma once

// The score between each two people who have played.

#include "server/model/room.hpp"
#include "server/store/database.hpp"

namespace marienbad::store {

/// Counts a finished game, if one person won it against another.
void count_rivals(Database& database, const Room& game);
/// Counts every stored game, into an empty table.
void recount_rivals(Database& database);

}  // namespace marienbad::store
