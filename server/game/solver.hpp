#pragma once

#include <vector>

#include "server/game/board.hpp"

namespace marienbad::game {

/// The size of the row that this one plays like, in a game with no cap.
[[nodiscard]] unsigned nim_value(const Rules& rules, unsigned size);

/// Whether the player to move can force a win. On an empty board, whether the last move lost the game.
[[nodiscard]] bool mover_wins(const Rules& rules, const Board& board);

/// Every move that keeps a forced win, in row order. Empty in a lost position.
[[nodiscard]] std::vector<Move> winning_moves(const Rules& rules, const Board& board);

}  // namespace marienbad::game
