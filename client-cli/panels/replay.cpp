#include "client-cli/panels/replay.hpp"

#include <map>
#include <span>

#include <fmt/format.h>

#include "client-cli/panels/board.hpp"
#include "client-cli/panels/move_list.hpp"
#include "client-cli/screen/layout.hpp"

namespace marienbad::client {

std::vector<protocol::PlayedMove> first_moves(const protocol::Analysis& game, std::size_t count) {
    std::vector<protocol::PlayedMove> played;
    for (const auto& move : std::span(game.moves).first(count)) {
        played.push_back({move.seat, move.row, move.take});
    }
    return played;
}

Lines replay_caption(const protocol::Analysis& game, std::size_t ply, const Style& style) {
    Lines lines{ply > 0 ? fmt::format("{}. {}.", ply, render::move(game.players, first_moves(game, ply).back()))
                        : "The start."};
    if (ply == game.moves.size()) {
        lines.push_back(style.bold(render::result(game.players, game.result)));
    }
    return lines;
}

Panel::Frame ReplayPanel::draw(const View& view) {
    constexpr int moves_width = 30;
    Area area = view.area;
    const auto played = first_moves(game_, ply_);
    if (!view.canvas.is_compact() && area.columns - moves_width >= BoardPicture::least_width(game_.rules.rows)) {
        draw_moves(view.canvas, area.cut_right(moves_width), game_.players, first_moves(game_, game_.moves.size()),
                   count_of(played));
    }
    Lines caption = wrapped_lines(replay_caption(game_, ply_, view.canvas.style()), area.columns);
    for (std::string& line : caption) {
        line = render::centred(line, area.columns);
    }
    view.canvas.put(area.cut_bottom(std::max(count_of(caption), 2)), caption);
    const int height = BoardPicture(game_.rules.rows, area).height();
    BoardPicture(game_.rules.rows, area.centre({area.columns, height}))
        .draw(view.canvas, render::rows_after(game_.rules.rows, played),
              played.empty() ? std::nullopt : std::optional{played.back()}, std::nullopt);
    return {.keys = {"Left, Right step", "a analyse", "Home, End jump", "Esc back"}, .title = "Replay - Marienbad"};
}

std::optional<std::string> ReplayPanel::press(const Key& key) {
    using Kind = Key::Kind;
    const std::map<Kind, std::string> commands{
        {Kind::left, "back"}, {Kind::up, "back"},     {Kind::right, "next"},
        {Kind::down, "next"}, {Kind::enter, ""},      {Kind::character, key.text},
        {Kind::home, "0"},    {Kind::escape, "quit"}, {Kind::end, std::to_string(game_.moves.size())}};
    return commands.contains(key.kind) ? std::optional{commands.at(key.kind)} : std::nullopt;
}

}  // namespace marienbad::client
