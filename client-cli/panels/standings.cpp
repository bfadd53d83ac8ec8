#include "client-cli/panels/standings.hpp"

#include "client-cli/screen/listings.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {

std::vector<List::Item> StandingsPanel::actions(const Style& style) const {
    using enum protocol::TournamentStatus;
    if (standings_.status == finished) {
        const std::string winner = render::tournament_winner(standings_);
        return {{style.bold(winner.empty() ? "The tournament is over." : winner)}};
    }
    const auto& you = standings_.you;
    std::vector<List::Item> items;
    if (you && !you->withdrawn) {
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
    const Lines heading = wrapped_lines(
        {style.bold(protocol::printable(standings_.title)) + ": " + render::terms(standings_)}, area.columns);
    view.canvas.put(area.cut_top(count_of(heading)), heading);

    std::vector<List::Item> items = actions(style);
    const Lines table = render::standings(standings_, self_, standings_.players.size());
    for (std::size_t row = 0; row < table.size(); ++row) {
        const bool is_player = row > 0 && row <= standings_.players.size();
        items.push_back(
            {row == 0 ? style.dim(table[row]) : table[row], is_player ? "watch " + std::to_string(row) : ""});
    }
    list_.set_items(std::move(items));
    list_.draw(view.canvas, view.canvas.pane(area, "Tournament " + render::code(standings_.tournament)));
    Lines keys{"Up, Down choose", "help", "quit"};
    if (!list_.selected().empty()) {
        keys.insert(keys.begin(), list_.selected().starts_with("watch") ? "Enter watches" : "Enter does it");
    }
    return {.keys = keys,
            .title = "Tournament - Marienbad",
            .ticks = standings_.status != protocol::TournamentStatus::finished};
}

std::optional<std::string> StandingsPanel::press(const Key& key) {
    if (key.kind == Key::Kind::enter) {
        return list_.selected();
    }
    list_.move(key.kind);
    return std::nullopt;
}

}  // namespace marienbad::client
