#pragma once

#include "client-cli/screen/canvas.hpp"

namespace marienbad::client {

/// Draws a game's moves in a pane, scrolled so that the move that led to the position on the board is in view.
/// `played` counts the moves up to that position. A question mark follows the number of each move whose index is in
/// `mistakes`.
void draw_moves(Canvas& canvas, Area area, const protocol::Players& players,
                const std::vector<protocol::PlayedMove>& moves, int played, const std::set<int>& mistakes = {});

}  // namespace marienbad::client
