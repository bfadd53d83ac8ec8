#include "client-cli/screen/overlay.hpp"

#include <algorithm>
#include <map>

#include "client-cli/screen/layout.hpp"

namespace marienbad::client {

void Overlay::draw(Canvas& canvas, Area area) {
    int widest = render::visible_width(title_) + 16;
    for (const std::string& line : lines_) {
        widest = std::max(widest, render::visible_width(line));
    }
    const int width = canvas.popup_width(area, std::min(widest, 86));
    const Lines rows = wrapped_lines(lines_, width);
    const Pane pane = canvas.popup(area, {width, count_of(rows)}, title_);
    shown_ = pane.inside.rows;
    top_ = std::clamp(top_, 0, std::max(count_of(rows) - shown_, 0));
    canvas.put(pane.inside, slice(rows, top_, shown_));
    canvas.mark_hidden(pane, top_, count_of(rows) - top_ - shown_);
}

bool Overlay::scroll(const Key& key) {
    using Kind = Key::Kind;
    const int page = std::max(shown_ - 1, 1);
    const std::map<Kind, int> steps{{Kind::up, -1},          {Kind::down, 1},     {Kind::page_up, -page},
                                    {Kind::page_down, page}, {Kind::home, -9999}, {Kind::end, 9999}};
    const auto step = steps.find(key.is_character(" ") ? Kind::page_down : key.kind);
    top_ += step != steps.end() ? step->second : 0;
    return step != steps.end();
}

bool Overlay::must_give_way(const Lines& turns) {
    const Lines known = std::exchange(known_turns_, turns).value_or(turns);
    return std::ranges::any_of(
        turns, [&](const std::string& turn) { return !turn.empty() && std::ranges::count(known, turn) == 0; });
}

}  // namespace marienbad::client
