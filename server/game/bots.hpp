#pragma once

#include "server/game/board.hpp"
#include "server/game/random.hpp"

namespace marienbad::game {

enum class BotLevel : std::uint8_t {
    easy,     ///< Plays loosely, and only sees a win that is one move away.
    medium,   ///< Knows the lower rungs of the ladder: two rows, and rows of single items.
    hard,     ///< Knows the theory, and seldom slips.
    perfect,  ///< Never gives a win away. When lost, leaves the most ways to go wrong.
};

/// The bot's move on a board that is not empty.
[[nodiscard]] Move choose_move(BotLevel level, const Rules& rules, const Board& board, Random& random);

}  // namespace marienbad::game
