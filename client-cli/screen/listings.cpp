#include "client-cli/screen/listings.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client-cli/screen/layout.hpp"
#include "protocol/text.hpp"

namespace marienbad::client::render {

std::string rough_duration(std::chrono::milliseconds length) {
    using namespace std::chrono;
    const auto whole = round<hours>(length).count();
    if (whole >= 48 || whole == 24) {
        return fmt::format("{} day{}", round<days>(length).count(), whole == 24 ? "" : "s");
    }
    return whole >= 2 ? fmt::format("{} h", whole)
                      : fmt::format("{} min", std::max(ceil<minutes>(length), minutes{0}).count());
}

std::string terms(const protocol::RoomSummary& room) {
    std::string text = rules(room.rules);
    if (room.clock) {
        text += fmt::format(", {}+{}", time(std::chrono::milliseconds{room.clock->initial_ms}),
                            room.clock->increment_ms / 1000);
    }
    if (room.days_per_move > 0) {
        text += ", " + rough_duration(std::chrono::days{std::min(room.days_per_move, 365)}) + " a move";
    }
    return text + (room.first_to > 0 ? fmt::format(", first to {}", room.first_to) : "");
}

std::string terms(const protocol::State& state) {
    const protocol::RoomSummary room{
        .rules = state.rules, .days_per_move = state.days_per_move, .first_to = state.first_to};
    return fmt::format("{} {}: {}", state.rated ? "Rated game" : "Game", state.game, terms(room));
}

std::vector<Lines> room_cells(const std::vector<protocol::RoomSummary>& rooms) {
    std::vector<Lines> cells;
    cells.reserve(rooms.size());
    for (const auto& room : rooms) {
        Lines notes;
        if (!room.title.empty()) {
            notes.push_back('"' + protocol::printable(room.title, protocol::title_text.longest) + '"');
        }
        if (room.score != std::array{0, 0}) {
            notes.push_back(fmt::format("{}-{}", room.score[0], room.score[1]));
        }
        if (room.line > 0) {
            notes.push_back(fmt::format("{} in line", room.line));
        }
        if (room.spectators > 0) {
            notes.push_back(fmt::format("{} watching", room.spectators));
        }
        cells.push_back({code(room.room), std::string(name_of(room.status)),
                         player(room.players, 0) + " v " + player(room.players, 1), terms(room),
                         fmt::format("{}", fmt::join(notes, ", "))});
    }
    return cells;
}

Lines visitors(const protocol::Visitors& page) {
    const std::vector<protocol::Person> everyone(page.people.begin(), page.people.end());
    std::vector<Lines> cells;
    cells.reserve(everyone.size() + 1);
    for (const auto& each : page.people) {
        const std::string waiting = each.position > 0 ? fmt::format("number {} in line", each.position) : "watching";
        cells.push_back({person(each, everyone), each.seat ? "playing" : waiting});
    }
    if (page.total > std::ssize(everyone)) {
        cells.push_back({fmt::format("and {} more", page.total - std::ssize(everyone))});
    }
    return columns(cells);
}

std::string own_room(const protocol::OwnRoom& room) {
    using namespace std::chrono;
    const auto now = floor<milliseconds>(system_clock::now()).time_since_epoch();
    const milliseconds due{std::clamp<std::int64_t>(room.due_at_ms, 0, now.count() * 2)};
    const std::string title =
        room.title.empty() ? "" : " \"" + protocol::printable(room.title, protocol::title_text.longest) + '"';
    return fmt::format("{}: {} v {}, at {}{}{}", code(room.room) + title, player(room.players, 0),
                       player(room.players, 1), rows(room.rows),
                       room.your_turn ? ", your move" : (room.status == protocol::Status::finished ? ", over" : ""),
                       room.due_at_ms > 0 ? ", " + rough_duration(due - now) + " left" : "");
}

std::string challenge(const protocol::OwnRoom& room) {
    return fmt::format("{}: {} challenges you ({})", code(room.room), player(room.players, 0), terms(room));
}

Lines card(const protocol::PlayerCard& card, bool is_self) {
    const auto& who = card.player;
    Lines lines{fmt::format("{}, {}{}", person(protocol::Person{who.id, who.name, who.program}, {}),
                            card.online ? "online" : "offline", card.blocked ? ", blocked" : ""),
                who.matches > 0 ? fmt::format("Rating {:.0f} after {} rated matches.", who.rating, who.matches)
                                : "No rated matches yet."};
    if (!is_self) {
        lines.push_back(fmt::format("Against them you have won {} and lost {}.", card.record.wins, card.record.losses));
    }
    return lines;
}

std::string report_receipt(const protocol::Ok& answer, const std::optional<std::string>& room) {
    std::string receipt = "The operator has your report.";
    if (room && answer.chat_attached == 0) {
        receipt += fmt::format(" No chat went with it: {} has none that involves them.", code(*room));
    }
    return receipt;
}

}  // namespace marienbad::client::render
