#include "client-cli/panels/list.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "client-cli/screen/layout.hpp"

namespace marienbad::client {

Lines List::commands() const {
    Lines commands;
    for (const Item& item : items_) {
        if (!item.command.empty()) {
            commands.push_back(item.command);
        }
    }
    return commands;
}

// If the selected item goes, nothing is selected. Otherwise Enter could choose an item that the user has not read.
void List::set_items(std::vector<Item> items) {
    items_ = std::move(items);
    if (std::ranges::count(items_, selected_, &Item::command) == 0) {
        selected_.clear();
    }
}

bool List::move(Key::Kind key) {
    using Kind = Key::Kind;
    const Lines all = commands();
    const int count = count_of(all);
    const int page = std::max(area_.rows - 1, 1);
    const std::map<Kind, int> steps{{Kind::up, -1},          {Kind::down, 1},      {Kind::page_up, -page},
                                    {Kind::page_down, page}, {Kind::home, -count}, {Kind::end, count}};
    if (count == 0 || !steps.contains(key)) {
        return false;
    }
    const int from = selected_.empty() ? -1 : static_cast<int>(std::ranges::find(all, selected_) - all.begin());
    const int to = std::clamp(from + steps.at(key), 0, count - 1);
    selected_ = all[static_cast<std::size_t>(to)];
    return to != from;
}

std::optional<std::string> List::command_at(Point point) const {
    const Lines hit = area_.contains(point) ? slice(drawn_, point.row - area_.row, 1) : Lines{};
    return hit.empty() || hit.front().empty() ? std::nullopt : std::optional{hit.front()};
}

bool List::is_in_view(int index) const {
    return std::ranges::count(drawn_, items_.at(static_cast<std::size_t>(index)).command) > 0;
}

void List::draw(Canvas& canvas, const Pane& pane, bool focused) {
    area_ = pane.inside;
    const Lines all = commands();
    const int width = area_.columns - 2;
    Lines rows;
    Lines commands_by_row;
    int first = 0;
    int last = 0;
    for (const Item& item : items_) {
        if (!focused || selected_.empty() || item.command != selected_) {
            rows.push_back("  " + item.text);
        } else {
            first = count_of(rows);
            for (const std::string& part : render::wrapped_with_indent(render::without_style(item.text), width)) {
                rows.push_back((count_of(rows) == first ? "> " : "  ") +
                               canvas.style().inverse(render::fitted(part, width)));
            }
            last = count_of(rows) - 1;
        }
        commands_by_row.resize(rows.size(), item.command);
    }
    // At either end, the items that the cursor skips come into view too.
    if (!all.empty() && (selected_ == all.front() || selected_ == all.back())) {
        top_ = selected_ == all.front() ? 0 : count_of(rows);
    }
    top_ = scrolled_to(top_, first, last, area_.rows, count_of(rows));
    drawn_ = slice(commands_by_row, top_, area_.rows);
    canvas.put(area_, slice(rows, top_, area_.rows));
    canvas.mark_hidden(pane, top_, count_of(rows) - top_ - area_.rows);
}

}  // namespace marienbad::client
