#pragma once

#include "server/game/board.hpp"
#include "server/game/random.hpp"

namespace marienbad::game {

enum class BotLevel : std::uint8_t {
    easy,     ///< Plays at random, unless a winning move leaves at most one item.
    medium,   ///< Finds a winning move only if it leaves at most two rows, or only single items.
    hard,     ///< Plays perfectly, except for an occasional random move early in the game.
    perfect,  ///< Never misses a win. In a lost position, leaves the opponent the most losing replies.
};

/// The bot's move on a board that is not empty.
[[nodiscard]] Move choose_move(BotLevel level, const Rules& rules, const Board& board, Random& random);

}  // namespace marienbad::game
