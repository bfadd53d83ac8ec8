#pragma once

#include "server/game/rating.hpp"
#include "server/store/records.hpp"

namespace marienbad::store {

/// Stores the match and updates both ratings. The ratings stay unchanged if these two players have reached their daily
/// limit of rated matches against each other, or if exactly one of them is a program.
void rate_match(Database& database, const record::MatchRated& match);

/// Stores the match with the ratings before and after it, and returns the ratings after it.
PerSeat<game::Rating> add_match(Database& database, const record::MatchRated& match,
                                const PerSeat<game::Rating>& before, std::optional<protocol::Unrated> unrated = {});

}  // namespace marienbad::store
