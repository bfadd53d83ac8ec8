#pragma once

// How tournaments are written. Their part of SqlReader is in the same file.

#include "server/model/tournament.hpp"
#include "server/store/database.hpp"

namespace marienbad::store {

void write_change(Database& database, const TournamentChange& change);
/// Only a pairing that is under way takes a result.
void write_result(Database& database, const Pairing& decided);

}  // namespace marienbad::store
