#include "client-cli/panels/lobby.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "client-cli/panels/board.hpp"
#include "client-cli/screen/inbox_text.hpp"
#include "client-cli/screen/layout.hpp"
#include "client-cli/screen/listings.hpp"
#include "client-cli/screen/tournament_text.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

std::string command_for(const protocol::InboxItem& item) {
    using enum protocol::InboxKind;
    if (item.kind == result) {
        return fmt::format("replay {} {}", render::code(item.room), item.game);
    }
    if (item.kind == declined || item.kind == lapsed) {  // The room may be gone, so choosing these only dismisses them.
        return "dismiss " + render::code(item.room);
    }
    return item.kind == tournament ? "watch " + render::code(item.tournament) : "resume " + render::code(item.room);
}

std::vector<List::Item> inbox_items(const InboxView& inbox, const Style& style) {
    std::vector<List::Item> items;
    for (const protocol::InboxItem& item : inbox.all()) {
        const std::string text = render::inbox_item(item);
        const std::string title = item.kind == protocol::InboxKind::hosting ? protocol::printable(item.title) : "";
        const std::string details = title + render::countdown(item, inbox.time_left(item));
        std::string command = command_for(item);
        // Two items can be about one room, and the cursor tells items apart by their commands.
        command +=
            std::ranges::count(items, command, &List::Item::command) > 0 ? " " + std::string(name_of(item.kind)) : "";
        items.push_back(
            {(item.kind <= protocol::InboxKind::offer ? style.accent(text) : text) + ' ' + style.dim(details),
             command});
    }
    return items.empty() ? std::vector<List::Item>{{style.dim("Nothing needs you.")}} : items;
}

std::string occupants(const protocol::RoomSummary& room) {
    if (room.players[0] && room.players[1]) {
        return render::player(room.players, 0) + " v " + render::player(room.players, 1);
    }
    return room.players[0] || room.players[1] ? render::player(room.players, room.players[0] ? 0 : 1) + " waits"
                                              : "Two free seats";
}

/// What sets a room apart, the most telling first. The usual rules go without saying.
std::string details_of(const protocol::RoomSummary& room) {
    const std::string usual = render::rules({});
    std::string terms = render::terms(room);
    terms.erase(0, terms == usual || terms.starts_with(usual + ", ") ? usual.size() + 2 : 0);
    Lines parts{room.title.empty() ? "" : occupants(room), terms,
                room.line > 0 ? fmt::format("{} waiting", room.line) : "",
                room.spectators > 0 ? fmt::format("{} watching", room.spectators) : ""};
    std::erase(parts, "");
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::vector<List::Item> room_items(const LobbyContents& contents, const Style& style, int width) {
    std::vector<List::Item> items;
    Lines details;
    for (const protocol::RoomSummary& room : contents.rooms) {
        const bool has_seat = room.status == protocol::Status::waiting || room.table;
        items.push_back({room.title.empty() ? occupants(room) : protocol::printable(room.title),
                         (has_seat ? "join " : "watch ") + render::code(room.room)});
        details.push_back(details_of(room));
    }
    for (const protocol::TournamentSummary& each : contents.tournaments) {
        if (each.status != protocol::TournamentStatus::finished) {
            items.push_back({protocol::printable(each.title), "watch " + render::code(each.tournament)});
            details.push_back(render::terms(each));
        }
    }
    int column = 0;
    for (const List::Item& item : items) {
        column = std::max(column, std::min(render::visible_width(item.text), width / 3));
    }
    for (std::size_t index = 0; index < items.size(); ++index) {
        std::string& text = items[index].text;
        text += render::repeated(" ", column - render::visible_width(text)) + "  " + style.dim(details[index]);
    }
    return items.empty() ? std::vector<List::Item>{{style.dim("None is open. Press n to open one.")}} : items;
}

/// Deals out `total` rows, one at a time to each pane that wants more. Whatever is left goes to pane `spare`.
std::vector<int> share_rows(int total, const std::vector<int>& wanted, std::size_t spare) {
    std::vector<int> given(wanted.size());
    for (int round = 0; round < std::ranges::max(wanted); ++round) {
        for (std::size_t pane = 0; pane < wanted.size(); ++pane) {
            const int more = total > 0 && round < wanted[pane] ? 1 : 0;
            given[pane] += more;
            total -= more;
        }
    }
    given[spare] += total;
    return given;
}

}  // namespace

LobbyPanel::LobbyPanel(const LobbyContents& contents, InboxView& inbox) : contents_(contents), inbox_(inbox) {
    lists_[play].select(contents.entries.at(0).word);
}

void LobbyPanel::refresh(const Style& style, int rooms_width) {
    std::vector<List::Item> entries;
    entries.reserve(contents_.entries.size());
    for (const LobbyContents::Entry& entry : contents_.entries) {
        entries.push_back({style.accent(entry.key) + ' ' + entry.label, entry.word});
    }
    lists_[play].set_items(std::move(entries));
    lists_[inbox].set_items(inbox_items(inbox_, style));
    lists_[rooms].set_items(room_items(contents_, style, rooms_width));
    const auto& game = contents_.live_game;
    lists_[live].set_items({game ? List::Item{occupants(*game) + "  " + style.dim(render::rows(game->rows)), "tv"}
                                 : List::Item{style.dim("Nobody is playing in public.")}});
}

std::array<Area, LobbyPanel::part_count> LobbyPanel::lay_out(const Canvas& canvas, Area area) const {
    constexpr int play_width = 31;
    const int border = canvas.border().rows;
    // The pane with the cursor has a spare row, for an item that is wrapped.
    const auto wanted = [&](Part part) { return border + lists_.at(part).size() + (part == focus_ ? 1 : 0); };
    std::array<Area, part_count> areas;
    if (area.columns < 70) {
        const int live_rows = border + 1;
        const auto rows = share_rows(area.rows, {wanted(play), wanted(inbox), wanted(rooms), live_rows}, rooms);
        std::ranges::transform(rows, areas.begin(), [&](int count) { return area.cut_top(count); });
        return areas;
    }
    areas[play] = area.cut_left(play_width);
    const int board_rows = contents_.live_game ? count_of(contents_.live_game->rows) : 0;
    const bool has_third_column = area.columns >= 100;
    const auto rows =
        share_rows(area.rows, {wanted(inbox), wanted(rooms), has_third_column ? 0 : border + 1 + board_rows}, 1);
    areas[live] = has_third_column ? area.cut_right(area.columns * 9 / 20) : area.cut_bottom(rows[2]);
    areas[inbox] = area.cut_top(rows[0]);
    areas[rooms] = area;
    return areas;
}

void LobbyPanel::draw_live_game(Canvas& canvas, const Pane& pane) {
    Area area = live_area_ = pane.inside;
    lists_[live].draw(canvas, {pane.outside, area.cut_top(1)}, focus_ == live);
    const auto& game = contents_.live_game;
    if (game && area.rows * 2 >= count_of(game->rows)) {  // The line above already gives the rows as numbers.
        const int height =
            BoardPicture(game->rules.rows, area.centre({area.columns, 4 * count_of(game->rows)})).height();
        BoardPicture(game->rules.rows, area.centre({area.columns, height})).draw(canvas, game->rows, {}, {});
    }
}

Panel::Frame LobbyPanel::draw(const View& view) {
    constexpr std::array titles{"Play", "Inbox", "Open rooms", "Live game"};
    Area area = view.area;
    const char* name = area.columns < 70 ? " Marienbad" : " M A R I E N B A D";
    view.canvas.put(area.cut_top(1),
                    {view.canvas.style().bold(name) + "  " + view.canvas.style().dim(contents_.heading)});
    refresh(view.canvas.style(), lay_out(view.canvas, area)[rooms].columns);
    const auto areas = lay_out(view.canvas, area);
    for (std::size_t part = 0; part < part_count; ++part) {
        const Pane pane = view.canvas.pane(areas.at(part), titles.at(part), part == focus_);
        part == live ? draw_live_game(view.canvas, pane) : lists_.at(part).draw(view.canvas, pane, part == focus_);
    }
    const std::string& selected = focused().selected();
    Lines keys{"b bot", "n new", "j join", "t watch", "Arrows move", "Enter opens", "q quit   ? help"};
    if (focus_ != play && !selected.empty()) {
        keys = selected.starts_with("join ") ? Lines{"Enter joins", "w watches"} : Lines{"Enter opens"};
        keys.insert(keys.end(), {"Arrows move", "b bot", "n new", "q quit", "? help"});
    }
    const auto items = inbox_.all();
    for (int index = 0; const protocol::InboxItem& item : items) {
        if (lists_[inbox].is_in_view(index++)) {
            inbox_.note_shown(item);
        }
    }
    const bool counts_down = std::ranges::any_of(items, [&](const protocol::InboxItem& item) {
        return item.in_ms && inbox_.time_left(item) < std::chrono::hours{2};
    });
    return {.keys = keys, .ticks = counts_down, .takes_clicks = true};
}

bool LobbyPanel::claims(const Key& key) const {
    const bool is_entry = std::ranges::count(contents_.entries, key.text, &LobbyContents::Entry::key) > 0;
    return key.kind == Key::Kind::tab || key.kind == Key::Kind::back_tab ||
           (key.kind == Key::Kind::character && (is_entry || key.text == "w"));
}

void LobbyPanel::change_pane(int step, Key::Kind onto) {
    for (int tried = 0; tried < part_count; ++tried) {
        focus_ = (focus_ + static_cast<std::size_t>(part_count + step)) % part_count;
        focused().move(onto);
        if (!focused().selected().empty()) {
            return;
        }
    }
}

std::optional<std::string> LobbyPanel::command_at(Point point) const {
    for (const List& list : lists_) {
        if (auto command = list.command_at(point)) {
            return command;
        }
    }
    return contents_.live_game && live_area_.contains(point) ? std::optional{"tv"} : std::nullopt;
}

std::optional<std::string> LobbyPanel::press(const Key& key) {
    using Kind = Key::Kind;
    const std::string selected = focused().selected();
    if (key.kind == Kind::enter) {
        return selected;
    }
    if (key.is_character("w")) {
        return focus_ == rooms && !selected.empty() ? "watch" + selected.substr(selected.find(' ')) : "watch";
    }
    if (key.kind == Kind::character) {
        return std::ranges::find(contents_.entries, key.text, &LobbyContents::Entry::key)->word;
    }
    if (key.kind == Kind::click) {
        return command_at({key.column, key.row});
    }
    if (key.kind == Kind::right || key.kind == Kind::tab || key.kind == Kind::left || key.kind == Kind::back_tab) {
        change_pane(key.kind == Kind::right || key.kind == Kind::tab ? 1 : -1, Kind::home);
    } else if (!focused().move(key.kind) && (key.kind == Kind::up || key.kind == Kind::down)) {
        change_pane(key.kind == Kind::down ? 1 : -1, key.kind == Kind::down ? Kind::home : Kind::end);
    }
    return std::nullopt;
}

Lines LobbyPanel::words() const {
    Lines words;
    std::ranges::transform(contents_.entries, std::back_inserter(words), &LobbyContents::Entry::word);
    return words;
}

}  // namespace marienbad::client
