#include "client-cli/panels/standings.hpp"

#include <algorithm>

#include "client-cli/screen/input.hpp"
#include "client-cli/screen/listings.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {

bool StandingsPanel::is_playing() const {
    return standings_.you && !standings_.you->withdrawn && standings_.status != protocol::TournamentStatus::finished;
}

std::vector<List::Item> StandingsPanel::actions(const Style& style) const {
    using enum protocol::TournamentStatus;
    if (standings_.status == finished) {
        return {};
    }
    const auto& you = standings_.you;
    std::vector<List::Item> items;
    if (is_playing()) {
        items = {{style.dim("You will be taken to each game.")}, {"Pause, and sit out", "pause"}};
    } else {
        items = {{you ? "You are paused. Play on" : "Enter the tournament", "enter"}};
    }
    if (standings_.organiser == self_ && standings_.status == waiting) {
        items.push_back({"Start the tournament", "start"});
    }
    items.push_back({"Show the invitation", "link"});
    return items;
}

Panel::Frame StandingsPanel::draw(const View& view) {
    const Style& style = view.canvas.style();
    Area area = view.area;
    Lines heading{style.bold(protocol::printable(standings_.title)) + ": " + render::terms(standings_)};
    if (const std::string winner = render::tournament_winner(standings_); !winner.empty()) {
        heading.push_back(style.bold(winner));
    }
    heading = wrapped_lines(heading, area.columns);
    view.canvas.put(area.cut_top(count_of(heading)), heading);

    std::vector<List::Item> items = actions(style);
    const Lines table =
        render::standings(standings_, self_, standings_.players.size(), std::clamp(area.columns - 56, 13, 44));
    for (std::size_t row = 0; row < table.size(); ++row) {
        const bool is_player = row > 0 && row <= standings_.players.size();
        items.push_back(
            {row == 0 ? style.dim(table[row]) : table[row], is_player ? "watch " + std::to_string(row) : ""});
    }
    list_.set_items(std::move(items));
    list_.draw(view.canvas, view.canvas.pane(area, "Tournament " + render::code(standings_.tournament)));
    Lines keys{"Up, Down choose", "help", is_playing() ? "quit" : "Esc back"};
    const Words selected = split_command(list_.selected());
    const auto player = parse_index(selected.rest, standings_.players.size());
    if (player ? !standings_.players[*player].room.empty() : !selected.first.empty()) {
        keys.insert(keys.begin(), player ? "Enter watches" : "Enter does it");
    }
    return {.keys = keys,
            .title = "Tournament - Marienbad",
            .ticks = standings_.status != protocol::TournamentStatus::finished};
}

std::optional<std::string> StandingsPanel::press(const Key& key) {
    if (key.kind == Key::Kind::enter) {
        return list_.selected();
    }
    if (key.kind == Key::Kind::escape && !is_playing()) {  // Leaving would pause an entrant, so they must type quit.
        return "quit";
    }
    list_.move(key.kind);
    return std::nullopt;
}

}  // namespace marienbad::client
