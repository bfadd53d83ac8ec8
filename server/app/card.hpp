#pragma once

#include <string>

#include "server/game/board.hpp"

namespace marienbad::app {

inline constexpr int card_width = 1200;
inline constexpr int card_height = 630;

/// A PNG of the board, for chat apps to show beside a link. Sticks that are in `start` but not in `left` are faint.
[[nodiscard]] std::string draw_card(const game::Board& start, const game::Board& left);

}  // namespace marienbad::app
