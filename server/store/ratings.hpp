// How a finished match moves its players' ratings.
#pragma once

#include "server/game/rating.hpp"
#include "server/store/records.hpp"

namespace marienbad::store {

/// Stores the match and moves both ratings. They stay as they are if these two players have been rated against each
/// other too often lately, or if just one of them is a program.
void rate_match(Database& database, const record::MatchRated& match);

/// Stores the match with the ratings before and after it, and returns the ratings after it.
PerSeat<game::Rating> add_match(Database& database, const record::MatchRated& match,
                                const PerSeat<game::Rating>& before, std::optional<protocol::Unrated> unrated = {});

}  // namespace marienbad::store
