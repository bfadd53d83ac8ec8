#pragma once

#include "client-cli/screen/panel.hpp"

namespace marienbad::client {

/// The board's layout on the full screen. It draws the sticks, and finds which one was clicked.
class BoardPicture {
public:
    BoardPicture(std::vector<int> start, Panel::Space space);

    /// The sticks that the move `last` took are shown as dots, and the sticks that `chosen` would take are drawn
    /// leaning.
    [[nodiscard]] Lines draw(const std::vector<int>& left, const std::optional<protocol::PlayedMove>& last,
                             const std::optional<protocol::Take>& chosen, const Style& style) const;
    /// The move that takes the stick at this screen position and all the sticks to its right.
    [[nodiscard]] std::optional<protocol::Take> take_at(const std::vector<int>& left, int column, int line) const;

private:
    [[nodiscard]] int indent(std::size_t row) const;

    std::vector<int> start_;
    int slots_;  ///< The most sticks that are drawn in one row. A longer row ends with a plus sign.
    int pitch_;  ///< The columns from one stick to the next.
    int lines_a_row_;
    int margin_;
};

}  // namespace marienbad::client
