#pragma once

#include "server/game/board.hpp"
#include "server/game/random.hpp"

namespace marienbad::game {

/// A rated match is this many games from one board, so each player starts once.
inline constexpr int games_in_match = 2;

/// The range of a random board. The defaults are those of a rated match.
struct BoardRange {
    int fewest_rows = 4;
    int most_rows = 6;
    int longest_row = 15;
};

/// `rules` with a random board, which is as likely to be won as lost by whoever starts.
[[nodiscard]] Rules draw_match_rules(Random& random, BoardRange range = {}, Rules rules = {});

}  // namespace marienbad::game
