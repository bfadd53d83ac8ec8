#pragma once

#include "client-cli/screen/canvas.hpp"

namespace marienbad::client {

/// The board on the full screen, as large as its area allows. It draws the sticks, and finds which one was clicked.
class BoardPicture {
public:
    /// The columns that the board needs for every stick of its longest row to be drawn.
    [[nodiscard]] static int least_width(const std::vector<int>& start);

    /// The picture starts at the top of `area`. If the rows do not fit under each other, they are put side by side.
    BoardPicture(std::vector<int> start, Area area);

    [[nodiscard]] int height() const { return rows_a_block_ * row_height_; }
    /// The sticks that the move `last` took are shown as dots, and the sticks that `chosen` would take are drawn
    /// leaning.
    void draw(Canvas& canvas, const std::vector<int>& left, const std::optional<protocol::PlayedMove>& last,
              const std::optional<protocol::Take>& chosen) const;
    /// The move that takes the stick at this screen position and all the sticks to its right.
    [[nodiscard]] std::optional<protocol::Take> take_at(const std::vector<int>& left, Point point) const;

private:
    struct Row {
        int upright = 0;
        int leaning = 0;
        int taken = 0;
    };

    [[nodiscard]] Area area_of(int row) const;
    [[nodiscard]] int indent(int row) const;
    /// One line of a row's sticks, counted up from the line that they stand on.
    [[nodiscard]] std::string sticks(Row row, int level, const Style& style) const;

    std::vector<int> start_;
    Area area_;
    int rows_a_block_ = 1;  ///< The rows that stand under each other.
    int block_width_ = 0;
    int slots_ = 1;  ///< The most sticks that are drawn in one row. A longer row ends with a plus sign.
    int row_height_ = 1;
    int pitch_ = 1;  ///< The columns from one stick to the next.
};

}  // namespace marienbad::client
