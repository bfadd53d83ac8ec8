#pragma once

#include "server/game/board.hpp"
#include "server/game/random.hpp"

namespace marienbad::game {

/// A rated match is this many games from one board, so each player starts once.
inline constexpr int games_in_match = 2;

/// Rules for a rated match: 4 to 6 rows of 1 to 15, as likely to be won as lost by whoever starts.
[[nodiscard]] Rules draw_match_rules(Random& random);

}  // namespace marienbad::game
