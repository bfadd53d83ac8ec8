#include "client-cli/panels/room.hpp"

#include <algorithm>
#include <map>

#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "client-cli/panels/move_list.hpp"
#include "client-cli/screen/input.hpp"
#include "client-cli/screen/intent.hpp"
#include "client-cli/screen/layout.hpp"
#include "client-cli/screen/listings.hpp"
#include "client-cli/screen/room_text.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {

std::optional<protocol::Take> RoomPanel::clamped_to_board(protocol::Take take) const {
    const protocol::State& state = room_.state().value();
    if (!room_.my_turn() || take.row < 0 || take.row >= std::ssize(state.rows)) {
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
    const int rows = static_cast<int>(room_.state().value().rows.size());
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

std::optional<std::string> RoomPanel::press(const Key& key) {
    using Kind = Key::Kind;
    if (!picture_) {
        return std::nullopt;
    }
    if (!room_.my_turn() || room_.plies_back() > 0) {
        return key.kind == Kind::left ? "back" : (key.kind == Kind::right ? "next" : "live");
    }
    if (key.kind == Kind::enter) {
        return confirm();
    }
    if (key.kind == Kind::click) {
        const auto pointed = picture_->take_at(room_.state().value().rows, {key.column, key.row});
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

std::string RoomPanel::terms_line(int columns) const {
    const protocol::State& state = room_.state().value();
    const std::string terms = render::terms(state);
    const std::string remark = remark_();
    const std::string rest = (remark.empty() ? "" : "   " + remark) +
                             (state.title.empty() ? "" : "   " + protocol::printable(state.title)) + "   " +
                             render::code(state.room);
    // A narrow window cuts the line off. So the rules come first, and the rows, which the board shows, give way.
    const bool fits = render::visible_width(terms + rest) < columns;
    return style_.dim(
        ' ' + (fits ? terms : boost::replace_first_copy(terms, render::rows(state.rules.rows) + ", ", "")) + rest);
}

std::string RoomPanel::players_line(int columns) const {
    const protocol::State& state = room_.state().value();
    const std::string score =
        fmt::format(fmt::runtime(columns < 60 ? " {}-{} " : "  {} - {}  "), state.score[0], state.score[1]);
    const int half = (columns - render::visible_width(score)) / 2;
    const auto seat = [&](int each) {
        const std::string notes = render::seat_notes(room_, each);
        const std::string name = (state.turn == each ? "> " : "  ") + render::seat_name(room_, each, style_);
        const int room = half - render::visible_width(notes) - 1;
        if (each == room_.seat() && render::visible_width(name) > room) {
            return name.substr(0, 2) + style_.bold("You") + boost::erase_first_copy(notes, " (you)");
        }
        return render::shortened(name, room) + notes;
    };
    return render::fitted(seat(0), half) + style_.bold(score) +
           render::fitted("", half - render::visible_width(seat(1)) - 1) + seat(1);
}

Lines RoomPanel::keys(const std::string& typed) const {
    if (!typed.empty()) {
        const Intent::Kind kind = intent_of(typed, {.commands = words_}).kind;
        if (kind != Intent::Kind::command) {
            return {kind == Intent::Kind::chat ? "Enter says it" : "Ctrl-T says it", "Tab completes", "Esc clears"};
        }
        if (parse_count(protocol::trimmed(typed))) {
            return {"Now a space, and how many", "Esc clears"};
        }
        return {parse_move(typed) ? "Enter plays" : "Enter runs it", "Ctrl-T says it", "Esc clears"};
    }
    if (room_.plies_back() > 0) {
        return {"Left, Right step", "Enter returns to the present"};
    }
    if (chosen_) {
        return {"Enter plays", "Left more", "Right fewer", "Up, Down another row", "Esc cancels"};
    }
    Lines keys = room_.my_turn() ? Lines{"Arrows choose", "ROW COUNT moves", "other text is chat"}
                                 : Lines{room_.state().value().chat_off ? "Chat is off" : "Type to chat",
                                         "PgUp scrolls it", "Left, Right step"};
    keys.insert(keys.end(), last_keys_.begin(), last_keys_.end());
    return keys;
}

std::optional<protocol::Take> RoomPanel::preview(const std::string& typed) const {
    if (!room_.my_turn() || room_.plies_back() > 0) {
        return std::nullopt;
    }
    const auto row = parse_count(protocol::trimmed(typed));
    return typed.empty() ? chosen_ : (row ? std::optional{protocol::Take{*row - 1, 0}} : parse_move(typed));
}

bool RoomPanel::is_inviting() const {
    const protocol::State& state = room_.state().value();
    return state.status == protocol::Status::waiting && state.opponent.empty();
}

Lines RoomPanel::caption(int columns, const std::optional<protocol::Take>& move) const {
    Lines text = render::status(room_, style_, render::Output::full_screen);
    if (move && move->take > 0) {
        text = {style_.bold(fmt::format("Take {} from row {}? Enter plays it.", move->take, move->row + 1))};
    }
    if (const protocol::State& state = room_.state().value();
        !question_.empty() && state.ply < 2 && state.game == 1 && state.turn) {
        text.insert(text.begin(), question_);
    }
    if (is_inviting()) {
        text.insert(text.end(), invitation_.begin(), invitation_.end());
    }
    Lines rows = wrapped_lines(text, columns);
    for (std::string& row : rows) {
        row = render::centred(row, columns);
    }
    return rows;
}

int RoomPanel::side_width(const View& view) const {
    int needed = std::max(BoardPicture::least_width(room_.state().value().rules.rows), 48);
    for (const std::string& line : is_inviting() ? invitation_ : Lines{}) {
        needed = std::max(needed, render::visible_width(line) + 2);
    }
    const int width = std::min(std::clamp(view.area.columns / 3, 30, 60), view.area.columns - needed);
    return width >= 28 ? width : 0;
}

std::string RoomPanel::chat_title() const {
    const protocol::Presence& presence = room_.presence();
    return "Chat" + (presence.spectators > 0 ? fmt::format(", {} watching", presence.spectators) : "") +
           (presence.line > 0 ? fmt::format(", {} waiting", presence.line) : "");
}

Area RoomPanel::draw_board(const View& view, Area area, bool chat_below) {
    const std::vector<int>& start = room_.state().value().rules.rows;
    const auto move = preview(view.typed);
    const Lines text = caption(area.columns, move);
    const bool is_compact = view.canvas.is_compact();
    const int least_board = is_compact ? std::min(count_of(start), 6) : count_of(start);
    const int least_chat = chat_below ? view.canvas.border().rows + (is_compact ? 1 : 2) : 0;
    // Spare rows under the board let it keep its size when the caption grows a little.
    const bool has_spare = !is_compact && area.rows >= least_board + least_chat + 5;
    const int text_rows = std::max(count_of(text), has_spare ? 4 : 2);
    const int gap = has_spare ? 1 : 0;
    const int rest = area.rows - text_rows - gap;
    const int chat_rows =
        std::clamp(rest - least_board, least_chat, chat_below ? std::max(area.rows / 4, least_chat + 1) : 0);
    const int height = BoardPicture(start, {0, 0, area.columns, std::max(rest - chat_rows, 1)}).height();
    area.cut_top(chat_below ? 0 : (rest - height + 1) / 2);
    picture_.emplace(start, area.cut_top(height));
    const auto [left, last] = room_.position();
    picture_->draw(view.canvas, left, last, move);
    area.cut_top(gap);
    view.canvas.put(area.cut_top(text_rows), text);
    return area;
}

Panel::Frame RoomPanel::draw(const View& view) {
    Area area = view.area;
    if (!room_.state()) {  // Only for the moment between `joined` and the first state.
        return {};
    }
    const protocol::State& state = room_.state().value();
    if (const std::tuple now{state.game, state.undone, state.ply};
        std::exchange(chosen_at_, now) != now || !room_.my_turn()) {
        chosen_.reset();
    }
    view.canvas.put(area.cut_top(1), {terms_line(area.columns)});
    Area side = area.cut_right(side_width(view));
    view.canvas.put(area.cut_top(1), {players_line(area.columns)});
    const Area below = draw_board(view, area, side.columns == 0);
    if (side.columns > 0) {
        const int played = static_cast<int>(room_.moves().size() - room_.plies_back());
        draw_moves(view.canvas, side.cut_top(side.rows * 2 / 5), state.players, room_.moves(), played,
                   room_.mistakes());
    }
    view.log.draw(view.canvas, view.canvas.pane(side.columns > 0 ? side : below, chat_title()));

    const char* title =
        room_.my_turn() ? "Your move" : (state.turn ? "Playing" : (state.result ? "Game over" : "Waiting"));
    return {.keys = keys(view.typed),
            .title = fmt::format("{} - Marienbad", title),
            .ticks = room_.is_ticking(),
            .takes_clicks = room_.my_turn(),
            .turn = room_.my_turn() ? fmt::format("{} {} {}", state.game, state.undone, state.ply) : ""};
}

Lines RoomPanel::summary() const {
    if (!room_.state()) {
        return {};
    }
    const protocol::State& state = room_.state().value();
    Lines lines{fmt::format("{}  {}-{}  {}", render::seat_name(room_, 0, style_), state.score[0], state.score[1],
                            render::seat_name(room_, 1, style_))};
    if (state.result) {
        lines.push_back(render::result(state.players, *state.result));
    }
    if (!line_to_share_.empty()) {
        lines.push_back(line_to_share_);
    } else if (!link_.empty()) {
        lines.push_back("Link: " + link_ +
                        (state.result ? fmt::format("/g/{}/{}", protocol::printable(state.room), state.game)
                                      : "/r/" + protocol::printable(state.room)));
    }
    return lines;
}

}  // namespace marienbad::client
