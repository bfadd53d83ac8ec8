#include "client-cli/commands/menu.hpp"

#include <algorithm>

namespace marienbad::client {

std::function<void()> pick(Console& console, std::vector<Choice> choices, const std::string& way_out,
                           const LiveMenu& live) {
    MenuPanel panel(choices, live.heading, console.style());
    const Console::PanelScope panel_scope(console, panel);
    if (!console.has_screen()) {
        std::vector<Lines> cells;
        std::ranges::transform(choices, std::back_inserter(cells), [](const Choice& each) {
            return Lines{each.key, each.label};
        });
        cells.push_back({"q", way_out});
        console.print(live.heading.empty() ? Lines{} : Lines{"", live.heading, ""});
        console.print(render::columns(cells));
    }
    for (;;) {
        const auto line = console.read_line([] { return "Choose: "; }, live.is_stale);
        const std::string answer = lowered(line.value_or(""));
        if (console.ended() || answer == "q" || answer == "quit" || answer == "exit") {
            return {};
        }
        if (!line) {
            choices = live.refresh();
            continue;
        }
        const auto chosen = std::ranges::find_if(choices, [&](const Choice& choice) {
            return !answer.empty() && (answer == choice.key || answer == choice.word);
        });
        if (auto action =
                chosen != choices.end() ? chosen->action : (live.interpret ? live.interpret(*line) : nullptr)) {
            return action;
        }
        const auto meant = likely_meant(answer, panel.words());
        console.print(meant ? "Did you mean " + *meant + "?" : "Type the number or letter in front of a choice.");
    }
}

void choose(Console& console, const std::vector<Choice>& choices) {
    if (const auto action = pick(console, choices, "Back")) {
        action();
    }
}

void ask_terms(Console& console, protocol::request::Create& options) {
    if (!console.confirm("Change the rules, play a series or by days, or add a clock?", false)) {
        return;
    }
    const auto ask_count = [&](const char* question) {
        const int count = ask_for(console, question, "0", parse_count).value_or(0);
        return count > 0 ? std::optional{count} : std::nullopt;
    };
    options.rules.rows = ask_for(console, "Rows:", "1,3,5,7", parse_rows).value_or(options.rules.rows);
    options.rules.last =
        ask_for(console, "Whoever takes the last match:", "loses", protocol::from_name<protocol::LastItem>)
            .value_or(options.rules.last);
    options.rules.max_take = ask_count("Most to take in a move, 0 for any:");
    const auto clock = ask_for(console, "Clock in seconds, such as 60+2, 0 for none:", "0", parse_clock);
    if (clock && clock->initial_ms > 0) {
        options.clock = clock;
    } else if (options.play) {
        options.days_per_move = ask_count("Days for each move, up to 14, 0 to play now:");
    }
    options.first_to = ask_count("Wins that take the series, 0 for no series:");
}

}  // namespace marienbad::client
