#pragma once

#include <string>
#include <vector>

#include "client-cli/screen/render.hpp"

namespace marienbad::client {

struct Point {
    int column = 0;
    int row = 0;
};

struct Size {
    int columns = 0;
    int rows = 0;
};

/// A rectangle of the screen. The `cut_` methods return a strip of it, and leave the rest.
struct Area {
    int column = 0;
    int row = 0;
    int columns = 0;
    int rows = 0;

    Area cut_top(int count);
    Area cut_bottom(int count);
    Area cut_left(int count);
    Area cut_right(int count);
    /// A rectangle in the middle of this one, as near to `size` as fits.
    [[nodiscard]] Area centre(Size size) const;
    [[nodiscard]] bool contains(Point point) const;
};

/// A titled part of the screen.
struct Pane {
    Area outside;
    Area inside;
};

/// One picture of the full screen, as pieces of text. A later piece covers an earlier one.
class Canvas {
public:
    struct Piece {
        Point at;
        std::string text;
    };

    Canvas(Size size, Style style) : size_(size), style_(style) {}

    [[nodiscard]] const Style& style() const { return style_; }
    [[nodiscard]] const std::vector<Piece>& pieces() const { return pieces_; }
    /// In a small window a pane has only a line on top, and no box.
    [[nodiscard]] bool is_compact() const { return size_.columns < 70 || size_.rows < 20; }
    /// The columns and rows that a pane's border takes.
    [[nodiscard]] Size border() const { return is_compact() ? Size{1, 1} : Size{4, 2}; }

    /// Whatever does not fit in `area` is cut off, and two dots show where.
    void put(Area area, const Lines& lines);
    /// Draws an earlier picture again, dimmed.
    void put_backdrop(const std::vector<Piece>& pieces);
    Pane pane(Area area, const std::string& title, bool focused = false);
    /// The columns inside a pop-up over `area`, which would like to have `wanted`.
    [[nodiscard]] int popup_width(Area area, int wanted) const;
    /// A pane that covers the middle of `area`, with room for `inside` if that fits.
    Pane popup(Area area, Size inside, const std::string& title);
    /// Says in the pane's border how many rows are scrolled out of view.
    void mark_hidden(const Pane& pane, int above, int below);

private:
    Size size_;
    Style style_;
    std::vector<Piece> pieces_;
};

/// The first row to show of `total`, moved as little as possible from `top` so that `first` to `last` are in view.
[[nodiscard]] int scrolled_to(int top, int first, int last, int shown, int total);
/// Up to `count` of `lines`, from number `first`.
[[nodiscard]] Lines slice(const Lines& lines, int first, int count);
/// Each of `lines` wrapped to `width`.
[[nodiscard]] Lines wrapped_lines(const Lines& lines, int width);
[[nodiscard]] inline int count_of(const auto& items) {
    return static_cast<int>(items.size());
}

}  // namespace marienbad::client
