#include "client-cli/panels/tv.hpp"

#include <fmt/format.h>

#include "client-cli/screen/layout.hpp"

namespace marienbad::client {

std::string tv_replay_heading(const protocol::Replay& position) {
    return fmt::format("{}: {} v {}", position.room.empty() ? "Two bots, not a live game" : "Replay",
                       render::player(position.players, 0), render::player(position.players, 1));
}

Lines tv_replay_caption(const protocol::Replay& position, const Style& style) {
    Lines lines{position.last_move ? render::move(position.players, *position.last_move) + '.' : "The start."};
    if (position.result) {
        lines.push_back(style.bold(render::result(position.players, *position.result)));
    }
    return lines;
}

Panel::Frame TvPanel::draw(const View& view) {
    if (room_.state()) {
        return live_.draw(view);
    }
    Area area = view.area;
    const Style& style = view.canvas.style();
    view.log.draw(view.canvas, view.canvas.pane(replay_ ? area.cut_bottom(view.canvas.border().rows + 2) : area, "TV"));
    if (replay_) {
        const std::vector<int>& start = replay_->rules.rows;
        view.canvas.put(area.cut_top(2), {' ' + style.accent(tv_replay_heading(*replay_)),
                                          ' ' + style.dim(render::rules(replay_->rules))});
        Lines caption = tv_replay_caption(*replay_, style);
        for (std::string& line : caption) {
            line = render::centred(line, area.columns);
        }
        view.canvas.put(area.cut_bottom(2), caption);
        BoardPicture(start, area.centre({area.columns, BoardPicture(start, area).height()}))
            .draw(view.canvas, replay_->rows, replay_->last_move, std::nullopt);
    }
    return {.keys = {"skip to another game", "bot plays the bot", "Esc back"}, .title = "TV - Marienbad"};
}

std::optional<std::string> TvPanel::press(const Key& key) {
    if (room_.state()) {
        return live_.press(key);
    }
    return key.kind == Key::Kind::escape ? std::optional{"quit"} : std::nullopt;
}

}  // namespace marienbad::client
