#include "client-cli/screen/canvas.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "client-cli/screen/layout.hpp"

namespace marienbad::client {

Area Area::cut_top(int count) {
    const Area strip{column, row, columns, std::clamp(count, 0, rows)};
    row += strip.rows;
    rows -= strip.rows;
    return strip;
}

Area Area::cut_bottom(int count) {
    const int taken = std::clamp(count, 0, rows);
    rows -= taken;
    return {column, row + rows, columns, taken};
}

Area Area::cut_left(int count) {
    const Area strip{column, row, std::clamp(count, 0, columns), rows};
    column += strip.columns;
    columns -= strip.columns;
    return strip;
}

Area Area::cut_right(int count) {
    const int taken = std::clamp(count, 0, columns);
    columns -= taken;
    return {column + columns, row, taken, rows};
}

Area Area::centre(Size size) const {
    const Size fitting{std::clamp(size.columns, 0, columns), std::clamp(size.rows, 0, rows)};
    return {column + (columns - fitting.columns) / 2, row + (rows - fitting.rows) / 2, fitting.columns, fitting.rows};
}

bool Area::contains(Point point) const {
    return point.column >= column && point.column < column + columns && point.row >= row && point.row < row + rows;
}

void Canvas::put(Area area, const Lines& lines) {
    for (int index = 0; index < std::min(count_of(lines), area.rows); ++index) {
        const bool is_cut_below = index == area.rows - 1 && count_of(lines) > area.rows;
        const std::string line = lines[static_cast<std::size_t>(index)] + (is_cut_below ? " .." : "");
        pieces_.push_back({{area.column, area.row + index}, render::shortened(line, area.columns)});
    }
}

void Canvas::put_backdrop(const std::vector<Piece>& pieces) {
    for (const Piece& piece : pieces) {
        pieces_.push_back({piece.at, style_.dim(render::without_style(piece.text))});
    }
}

Pane Canvas::pane(Area area, const std::string& title, bool focused) {
    const auto line = [this](const char* unicode, const char* ascii, int count = 1) {
        return style_.dim(render::repeated(style_.unicode ? unicode : ascii, count));
    };
    const bool boxed = !is_compact();
    const std::string label = ' ' + (focused ? style_.bold(title) : title) + ' ';
    const std::string shown = render::shortened(label, area.columns - 3);
    const std::string top = line("─", "-") + shown + line("─", "-", area.columns - 3 - render::visible_width(shown));
    Pane pane{area, area};
    put(pane.inside.cut_top(1), {boxed ? line("┌", "+") + top + line("┐", "+") : top + line("─", "-", 2)});
    if (boxed) {
        put(pane.inside.cut_bottom(1), {line("└", "+") + line("─", "-", area.columns - 2) + line("┘", "+")});
        const Lines side(static_cast<std::size_t>(pane.inside.rows), line("│", "|"));
        put(pane.inside.cut_left(1), side);
        put(pane.inside.cut_right(1), side);
        pane.inside.cut_right(1);
    }
    pane.inside.cut_left(1);
    return pane;
}

int Canvas::popup_width(Area area, int wanted) const {
    const int most = std::max(area.columns - border().columns, 1);
    return is_compact() ? most : std::min(wanted, most);
}

Pane Canvas::popup(Area area, Size inside, const std::string& title) {
    // A pop-up with no box would run into what is behind it, so in a small window it takes the whole area.
    const Area outside =
        is_compact() ? area : area.centre({inside.columns + border().columns, inside.rows + border().rows});
    for (int row = 0; row < outside.rows; ++row) {
        pieces_.push_back({{outside.column, outside.row + row}, render::repeated(" ", outside.columns)});
    }
    return pane(outside, title, true);
}

void Canvas::mark_hidden(const Pane& pane, int above, int below) {
    if (above <= 0 && below <= 0) {
        return;
    }
    const auto part = [](int count, const char* arrow) { return count > 0 ? fmt::format(" {}{}", arrow, count) : ""; };
    const std::string mark =
        part(above, style_.unicode ? "↑" : "^") + part(below, style_.unicode ? "↓" : "v") + " more ";
    Area top = Area(pane.outside).cut_top(1);
    top.cut_right(2);
    put(top.cut_right(render::visible_width(mark)), {style_.accent(mark)});
}

int scrolled_to(int top, int first, int last, int shown, int total) {
    return std::clamp(std::min(std::max(top, last - shown + 1), first), 0, std::max(total - shown, 0));
}

Lines slice(const Lines& lines, int first, int count) {
    const int begin = std::clamp(first, 0, count_of(lines));
    return {lines.begin() + begin, lines.begin() + std::clamp(first + count, begin, count_of(lines))};
}

Lines wrapped_lines(const Lines& lines, int width) {
    Lines rows;
    for (const std::string& line : lines) {
        std::ranges::move(render::wrapped_with_indent(line, width), std::back_inserter(rows));
    }
    return rows;
}

}  // namespace marienbad::client
