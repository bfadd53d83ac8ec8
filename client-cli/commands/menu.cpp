#include "client-cli/commands/menu.hpp"

#include <algorithm>
#include <iterator>

namespace marienbad::client {

std::function<void()> pick(Console& console, const Menu& menu, const Console::Interruption& interrupted) {
    MenuPanel panel(menu);
    const Console::PanelScope panel_scope(console, panel);
    std::vector<Lines> cells;
    std::ranges::transform(menu.choices, std::back_inserter(cells), [](const Choice& each) {
        return Lines{each.key, each.label};
    });
    cells.push_back({"q", menu.way_out});
    console.print_if_plain(render::columns(cells));
    for (;;) {
        const auto line = console.read_line([] { return "Choose: "; }, interrupted);
        const std::string answer = lowered(line.value_or("q"));
        if (answer == "q" || answer == "quit" || answer == "exit") {
            return {};
        }
        const auto chosen = std::ranges::find_if(menu.choices, [&](const Choice& choice) {
            return !answer.empty() && (answer == choice.key || answer == choice.word);
        });
        if (auto action =
                chosen != menu.choices.end() ? chosen->action : (menu.interpret ? menu.interpret(*line) : nullptr)) {
            return action;
        }
        const auto meant = likely_meant(answer, panel.words());
        console.warn(meant ? "Did you mean " + *meant + "?" : "Type the number or letter in front of a choice.");
    }
}

bool choose(Console& console, const Menu& menu) {
    const auto action = pick(console, menu);
    if (action) {
        action();
    }
    return action != nullptr;
}

}  // namespace marienbad::client
