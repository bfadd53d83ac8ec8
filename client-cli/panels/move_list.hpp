#pragma once

#include "client-cli/screen/canvas.hpp"

namespace marienbad::client {

/// Draws a game's moves in a pane, scrolled so that the move that led to the position on the board is in view.
/// `played` counts the moves up to that position.
void draw_moves(Canvas& canvas, Area area, const protocol::Players& players,
                const std::vector<protocol::PlayedMove>& moves, int played);

}  // namespace marienbad::client
