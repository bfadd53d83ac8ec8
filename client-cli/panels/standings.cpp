#include "client-cli/panels/standings.hpp"

#include <algorithm>

#include "client-cli/screen/input.hpp"
#include "client-cli/screen/tournament_text.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {

bool StandingsPanel::is_playing() const {
    return standings_.you && !standings_.you->withdrawn && standings_.status != protocol::TournamentStatus::finished;
}

std::vector<List::Item> StandingsPanel::actions(const Style& style) const {
    using enum protocol::TournamentStatus;
    const auto& you = standings_.you;
    const bool organises = standings_.organiser == self_;
    std::vector<List::Item> items;
    if (is_playing()) {
        items = {{style.dim("You will be taken to each game.")}, {"Pause, and sit out", "pause"}};
    } else if (standings_.status != finished && !standings_.removed) {
        items = {{you ? "You are paused. Play on" : "Enter the tournament", "enter"}};
    }
    if (organises && standings_.status == waiting) {
        items.insert(items.end(), {{"Start the tournament", "start"}, {"Change its terms", "edit"}});
    }
    if (standings_.status != finished) {
        items.push_back({"Show the invitation", "link"});
    }
    if (standings_.status != waiting) {
        items.push_back({"List the games and their mistakes", "games"});
    }
    return items;
}

Panel::Frame StandingsPanel::draw(const View& view) {
    const Style& style = view.canvas.style();
    Area area = view.area;
    Lines heading{style.bold(protocol::printable(standings_.title)) + ": " + render::terms(standings_)};
    for (const std::string& remark :
         {render::tournament_winner(standings_), render::round_wait(standings_), render::own_part(standings_)}) {
        if (!remark.empty()) {
            heading.push_back(style.bold(remark));
        }
    }
    heading = wrapped_lines(heading, area.columns);
    view.canvas.put(area.cut_top(count_of(heading)), heading);

    std::vector<List::Item> items = actions(style);
    const Lines table =
        render::standings(standings_, self_, {standings_.players.size(), std::clamp(area.columns - 66, 13, 44)});
    for (std::size_t row = 0; row < table.size(); ++row) {
        const bool is_player = row > 0 && row <= standings_.players.size();
        items.push_back(
            {row == 0 ? style.dim(table[row]) : table[row], is_player ? "player " + std::to_string(row) : ""});
    }
    list_.set_items(std::move(items));
    list_.draw(view.canvas, view.canvas.pane(area, "Tournament " + render::code(standings_.tournament)));
    Lines keys{"Up, Down choose", "help", is_playing() ? "quit" : "Esc back"};
    if (const std::string command = split_command(selected_command()).first; !command.empty()) {
        keys.insert(keys.begin(), command == "watch" ? "Enter watches"
                                                     : (command == "games" ? "Enter lists games" : "Enter does it"));
    }
    return {.keys = keys,
            .title = "Tournament - Marienbad",
            .ticks = standings_.status != protocol::TournamentStatus::finished};
}

/// A player's row leads to the game that they are playing, or else to their finished games.
std::string StandingsPanel::selected_command() const {
    const Words words = split_command(list_.selected());
    const auto index = parse_index(words.rest, standings_.players.size());
    if (!index) {
        return words.first == "player" ? "" : list_.selected();
    }
    const protocol::Placing& player = standings_.players[*index];
    return player.room.empty() ? "games " + player.id : "watch " + words.rest;
}

std::optional<std::string> StandingsPanel::press(const Key& key) {
    if (key.kind == Key::Kind::enter) {
        return selected_command();
    }
    if (key.kind == Key::Kind::escape && !is_playing()) {  // Leaving would pause an entrant, so they must type quit.
        return "quit";
    }
    list_.move(key.kind);
    return std::nullopt;
}

}  // namespace marienbad::client
