#pragma once

#include "server/core/ports/records.hpp"
#include "server/game/rating.hpp"
#include "server/store/database.hpp"

namespace marienbad::store {

/// Stores the match, and moves its players' ratings unless a rule forbids that.
void write(Database& database, const core::record::MatchRated& match);

/// For a database of format 1: plays every rated match in its history again, to fill `matches` and to mend the
/// ratings that format's server got wrong. It could blow up after an upset, and rated against 1500 whoever played
/// someone since deleted. Those ratings are replaced, with all that they went on to affect; the rest stay as they are.
void replay_ratings(Database& database);

}  // namespace marienbad::store
