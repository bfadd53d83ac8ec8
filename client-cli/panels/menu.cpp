#include "client-cli/panels/menu.hpp"

#include <algorithm>
#include <iterator>

#include "client-cli/screen/layout.hpp"

namespace marienbad::client {

MenuPanel::MenuPanel(const Menu& menu) : menu_(menu) {
    std::vector<List::Item> items;
    items.reserve(menu.choices.size());
    for (const Choice& choice : menu.choices) {
        items.push_back({(choice.key.empty() ? "" : choice.key + "  ") + choice.label, choice.word});
    }
    list_.select(menu.first.empty() && !items.empty() ? items.front().command : menu.first);
    list_.set_items(std::move(items));
}

Panel::Frame MenuPanel::draw(const View& view) {
    int widest = 40;
    for (const Choice& choice : menu_.choices) {
        widest = std::max(widest, render::visible_width(choice.key + choice.label) + 4);
    }
    for (const std::string& line : view.log.lines()) {
        widest = std::max(widest, std::min(render::visible_width(line), 72));
    }
    const int width = view.canvas.popup_width(view.area, widest);
    const int text_rows = view.log.height(width, view.area.rows / 2);
    const int gap = text_rows > 0 ? 1 : 0;
    Pane pane = view.canvas.popup(view.area, {width, text_rows + gap + list_.size()}, menu_.title);
    view.log.draw(view.canvas, {pane.outside, pane.inside.cut_top(text_rows)});
    pane.inside.cut_top(gap);
    list_.draw(view.canvas, pane);
    Lines keys{"Enter opens", "Up, Down choose", menu_.second_action, "Esc back"};
    std::erase(keys, "");
    const bool shows_link = std::ranges::any_of(
        view.log.lines(), [](const std::string& line) { return line.find("://") != std::string::npos; });
    return {.keys = keys, .title = menu_.title + " - Marienbad", .takes_clicks = !shows_link};
}

bool MenuPanel::claims(const Key& key) const {
    const auto starts_with_it = [&](const Choice& choice) { return choice.key.starts_with(key.text); };
    // With keys such as 1 and 10, the first digit is not yet a choice.
    const bool is_whole_key = std::ranges::count(menu_.choices, key.text, &Choice::key) == 1 &&
                              std::ranges::count_if(menu_.choices, starts_with_it) == 1;
    return key.kind == Key::Kind::page_up || key.kind == Key::Kind::page_down ||
           (key.kind == Key::Kind::character &&
            (is_whole_key || key.text == "q" || menu_.second_action.starts_with(key.text)));
}

std::optional<std::string> MenuPanel::press(const Key& key) {
    switch (key.kind) {
        case Key::Kind::character:
            return key.text + (menu_.second_action.starts_with(key.text) ? list_.selected() : "");
        case Key::Kind::escape:
            return "q";
        case Key::Kind::enter:
            return list_.selected();
        case Key::Kind::click:
            return list_.command_at({key.column, key.row});
        default:
            list_.move(key.kind);
            return std::nullopt;
    }
}

Lines MenuPanel::words() const {
    Lines words;
    std::ranges::transform(menu_.choices, std::back_inserter(words), &Choice::word);
    return words;
}

}  // namespace marienbad::client
