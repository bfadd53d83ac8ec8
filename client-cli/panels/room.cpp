#include "client-cli/panels/room.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "client-cli/screen/input.hpp"
#include "client-cli/screen/layout.hpp"
#include "client-cli/screen/listings.hpp"
#include "client-cli/screen/room_text.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {

std::optional<protocol::Take> RoomPanel::clamped_to_board(protocol::Take take) const {
    const protocol::State& state = room_->state().value();
    if (!room_->my_turn() || take.row < 0 || take.row >= std::ssize(state.rows)) {
        return std::nullopt;
    }
    const int left = state.rows[static_cast<std::size_t>(take.row)];
    const int most = std::min(left, state.rules.max_take.value_or(left));
    return most > 0 ? std::optional{protocol::Take{take.row, std::clamp(take.take, 1, most)}} : std::nullopt;
}

bool RoomPanel::choose_row(int number) {
    chosen_ = picture_ ? clamped_to_board({number - 1, 1}) : std::nullopt;
    return chosen_.has_value();
}

void RoomPanel::change_row(int step) {
    const int rows = static_cast<int>(room_->state().value().rows.size());
    const int from = chosen_ ? chosen_->row : (step > 0 ? -1 : 0);
    chosen_.reset();
    for (int count = 1; count <= rows && !chosen_; ++count) {
        chosen_ = clamped_to_board({(from + count * step + rows) % rows, 1});
    }
}

std::optional<std::string> RoomPanel::confirm() {
    const auto move = std::exchange(chosen_, std::nullopt);
    return move ? std::optional{fmt::format("{} {}", move->row + 1, move->take)} : std::nullopt;
}

std::optional<std::string> RoomPanel::press(Key key) {
    using Kind = Key::Kind;
    if (room_ == nullptr || !picture_) {
        return std::nullopt;
    }
    if (!room_->my_turn() || room_->plies_back() > 0) {
        return key.kind == Kind::left ? "back" : (key.kind == Kind::right ? "next" : "live");
    }
    if (key.kind == Kind::enter) {
        return confirm();
    }
    if (key.kind == Kind::click) {
        const auto pointed = picture_->take_at(room_->state().value().rows, key.column, key.row - board_top_);
        const auto choice = pointed ? clamped_to_board(*pointed) : std::nullopt;
        return std::exchange(chosen_, choice) == choice ? confirm() : std::nullopt;
    }
    if (key.kind == Kind::escape) {
        chosen_.reset();
    } else if (key.kind == Kind::up || key.kind == Kind::down || !chosen_) {
        change_row(key.kind == Kind::up ? -1 : 1);
    } else {
        const std::map<Kind, int> steps{{Kind::left, 1}, {Kind::right, -1}, {Kind::home, 999}, {Kind::end, -999}};
        chosen_ = clamped_to_board({chosen_->row, chosen_->take + steps.at(key.kind)});
    }
    return std::nullopt;
}

Lines RoomPanel::heading(int columns) const {
    const protocol::State& state = room_->state().value();
    const std::string score = fmt::format("  {} - {}  ", state.score[0], state.score[1]);
    const int half = (columns - render::visible_width(score)) / 2;
    const auto seat = [&](int each) {
        const std::string notes = render::seat_notes(*room_, each);
        const std::string name = (state.turn == each ? "> " : "  ") + render::seat_name(*room_, each, style_);
        return render::fitted(name, std::min(render::visible_width(name), half - render::visible_width(notes))) + notes;
    };
    const std::string title = state.title.empty() ? "" : protocol::printable(state.title) + "   ";
    return {style_.dim(fmt::format(" {}   {}{}", render::code(state.room), title, render::terms(state))),
            render::fitted(seat(0), half) + style_.bold(score) +
                render::fitted("", half - render::visible_width(seat(1)) - 1) + seat(1)};
}

Lines RoomPanel::sidebar(std::size_t rows) const {
    const protocol::State& state = room_->state().value();
    const auto& moves = room_->moves();
    const std::size_t played = moves.size() - room_->plies_back();
    Lines lines;
    for (std::size_t ply = played - std::min(played, rows); ply < played; ++ply) {
        lines.push_back(fmt::format("{} {} {}", style_.dim(fmt::format("{:>3}", ply + 1)),
                                    render::fitted(render::player(state.players, moves[ply].seat), 8),
                                    fmt::format("{} from {}", moves[ply].take, moves[ply].row + 1)));
    }
    lines.resize(rows);
    return lines;
}

std::string RoomPanel::keys() const {
    if (room_->plies_back() > 0) {
        return "Left, Right step   Enter returns to the present";
    }
    if (chosen_) {
        return "Enter plays   Left more   Right fewer   Up, Down another row   Esc cancels";
    }
    return (room_->my_turn() ? "Arrows, a click or ROW COUNT choose   " : "Left, Right step through moves   ") +
           last_keys_;
}

Lines RoomPanel::footer(Space space, const std::optional<protocol::Take>& shown) const {
    Lines foot;
    const bool has_move = shown && shown->take > 0;
    for (const std::string& line :
         has_move ? Lines{style_.bold(fmt::format("Take {} from row {}? Enter plays it.", shown->take, shown->row + 1))}
                  : render::status(*room_, style_, render::Output::full_screen)) {
        for (const std::string& part : render::wrapped_with_style(line, space.columns - 2)) {
            foot.push_back(render::centred(part, space.columns));
        }
    }
    foot.resize(std::max<std::size_t>(foot.size(), 2));
    const protocol::Presence& presence = room_->presence();
    const std::string counts = (presence.spectators > 0 ? fmt::format(" {} watching ", presence.spectators) : "") +
                               (presence.line > 0 ? fmt::format(" {} in line ", presence.line) : "");
    const std::string rule =
        render::repeated(style_.unicode ? "─" : "-", space.columns - render::visible_width(counts));
    foot.push_back(style_.dim(rule + counts));
    return foot;
}

Panel::Frame RoomPanel::draw(Space space, const std::string& typed) {
    if (room_ == nullptr || !room_->state()) {
        return {.keys = last_keys_, .title = "Marienbad"};
    }
    const protocol::State& state = room_->state().value();
    if (const std::tuple now{state.game, state.undone, state.ply};
        std::exchange(chosen_at_, now) != now || !room_->my_turn()) {
        chosen_.reset();
    }
    const auto row_typed = parse_count(protocol::trimmed(typed));
    auto shown =
        typed.empty() ? chosen_ : (row_typed ? std::optional{protocol::Take{*row_typed - 1, 0}} : parse_move(typed));
    shown = room_->my_turn() && room_->plies_back() == 0 ? shown : std::nullopt;

    Lines lines = heading(space.columns);
    constexpr int sidebar_width = 26;
    const int widest = state.rules.rows.empty() ? 1 : std::ranges::max(state.rules.rows);
    const int board_width = space.columns - (widest + 11 + sidebar_width <= space.columns ? sidebar_width : 0);
    lines.resize(state.rules.rows.size() + 10 <= static_cast<std::size_t>(space.rows) ? 3 : 2);
    board_top_ = static_cast<int>(lines.size());
    picture_.emplace(state.rules.rows, Space{board_width, space.rows - 10});
    const auto [left, last] = room_->position();
    const Lines board = picture_->draw(left, last, shown, style_);
    const Lines side = sidebar(board.size());
    for (std::size_t row = 0; row < board.size(); ++row) {
        lines.push_back(render::fitted(board[row], board_width) + (board_width < space.columns ? side[row] : ""));
    }
    lines.resize(lines.size() + static_cast<std::size_t>(board_top_) - 2);
    std::ranges::copy(footer(space, shown), std::back_inserter(lines));
    const char* title =
        room_->my_turn() ? "Your move" : (state.turn ? "Playing" : (state.result ? "Game over" : "Waiting"));
    return {std::move(lines), keys(), fmt::format("{} - Marienbad", title), room_->is_ticking()};
}

Lines RoomPanel::summary() const {
    if (room_ == nullptr || !room_->state()) {
        return {};
    }
    const protocol::State& state = room_->state().value();
    Lines lines{fmt::format("{}  {}-{}  {}", render::seat_name(*room_, 0, style_), state.score[0], state.score[1],
                            render::seat_name(*room_, 1, style_))};
    if (state.result) {
        lines.push_back(render::result(state.players, *state.result));
    }
    if (!link_.empty()) {
        lines.push_back("Link: " + link_ +
                        (state.result ? fmt::format("/g/{}/{}", protocol::printable(state.room), state.game)
                                      : "/r/" + protocol::printable(state.room)));
    }
    return lines;
}

}  // namespace marienbad::client
