#include "server/core/room/listings.hpp"

#include <algorithm>

#include "protocol/codec.hpp"
#include "server/model/views.hpp"

namespace marienbad::core {
namespace {

/// A cursor is the room's date and then its code, both of fixed width, so cursors sort as the list does.
constexpr unsigned date_digits = 12;
/// The first character of a rank is the room's section of the lobby. The higher letter is shown first.
constexpr char open_section = 'B';
constexpr char live_section = 'A';
constexpr std::size_t rows_a_section = 25;
constexpr std::size_t rows_a_host = 3;
constexpr std::size_t most_rows_passed_over = 1000;

/// Hides challenges, and waiting rooms whose player has left, so that nobody joins a game with an absent opponent.
/// Also hides a side game whose player is away, since it has its table's title and nothing to watch.
bool is_listed(const LiveRoom& live) {
    const auto has_left = [&](Seat seat) { return live.is_gone(seat) && live.is_missed(seat); };
    const bool abandoned = live.room->status == Status::waiting && std::ranges::any_of(game::both_seats, has_left);
    return !abandoned && !live.room->invited && !(is<SideGame>(live.room->format) && live.is_away(Seat::first));
}

/// A sort key for the lobby, highest first. House tables come before other open seats. Games sort by: not played by
/// days, number of spectators, being a match, and having no bot.
std::string rank_of(const LiveRoom& live) {
    const Room& room = *live.room;
    const auto mark = [](bool good) { return good ? '1' : '0'; };
    if (room.status == Status::waiting || room.is_bots_table()) {
        return std::string{open_section, mark(!room.host)} + cursor_of(room);
    }
    if (room.is_over() && !room.series_goes_on()) {
        return "";
    }
    return std::string{live_section, mark(room.format->days_per_move() == 0)} +
           protocol::to_base32(static_cast<std::uint64_t>(view::spectators(live)), 4) + mark(room.format->is_match()) +
           mark(room.bot(Seat::second) == nullptr) + cursor_of(room);
}

protocol::RoomSummary row_of(const LiveRoom& live, std::string cursor) {
    protocol::RoomSummary row = view::summary(*live.room);
    row.spectators = view::spectators(live);
    row.cursor = std::move(cursor);
    return row;
}

/// Limits the lobby's page to so many rows for each section and for each host. A table counts as the host of its side
/// games.
class PageQuota {
public:
    [[nodiscard]] bool is_full(char section) { return sections_[section] >= rows_a_section; }
    bool admit(char section, const std::string& host) {
        if (is_full(section) || (!host.empty() && hosts_[host]++ >= rows_a_host)) {
            return false;
        }
        ++sections_[section];
        return true;
    }

private:
    std::map<char, std::size_t> sections_;
    std::map<std::string, std::size_t> hosts_;
};

}  // namespace

std::string cursor_of(const Room& room) {
    return protocol::to_base32(static_cast<std::uint64_t>(room.created.time_since_epoch().count()), date_digits) +
           room.code.str();
}

void Listings::update(const LiveRoom& live) {
    const Room& room = *live.room;
    if (!room.is_public || !is_listed(live)) {
        return remove(room);
    }
    first_pages_.clear();
    Entry entry{room.status, rank_of(live)};
    if (const auto found = entries_.find(room.code); found != entries_.end() && found->second == entry) {
        return;
    }
    remove(room);
    all_.emplace(Place{room.created, room.code}, &live);
    by_status_.at(static_cast<std::size_t>(room.status)).emplace(Place{room.created, room.code}, &live);
    if (!entry.rank.empty()) {
        ranked_.emplace(entry.rank, &live);
    }
    entries_.emplace(room.code, std::move(entry));
}

void Listings::remove(const Room& room) {
    if (const auto found = entries_.find(room.code); found != entries_.end()) {
        first_pages_.clear();
        all_.erase({room.created, room.code});
        by_status_.at(static_cast<std::size_t>(found->second.status)).erase({room.created, room.code});
        ranked_.erase(found->second.rank);
        entries_.erase(found);
    }
}

protocol::Message Listings::page(const protocol::request::List& asked) const {
    const ByDate& listed = asked.status ? by_status_.at(static_cast<std::size_t>(*asked.status)) : all_;
    auto entry = listed.begin();
    if (const auto& after = asked.after) {
        const auto date = protocol::from_base32(after->substr(0, date_digits), date_digits);
        const auto code = date ? RoomCode::parse(after->substr(date_digits)) : std::nullopt;
        if (!date || !code) {
            return refusal("bad_cursor");
        }
        entry = listed.upper_bound({WallTime{WallTime::duration{*date}}, *code});
    }
    protocol::Rooms page;
    for (; entry != listed.end() && page.rooms.size() < protocol::page_size; ++entry) {
        page.rooms.push_back(row_of(*entry->second, cursor_of(*entry->second->room)));
    }
    if (entry != listed.end()) {
        page.next = page.rooms.back().cursor;
    }
    return page;
}

std::string_view Listings::first_page(std::optional<Status> status) const {
    const auto [entry, is_new] = first_pages_.try_emplace(status);
    if (is_new) {
        entry->second = protocol::encode(page({.status = status}));
    }
    return entry->second;
}

std::vector<protocol::RoomSummary> Listings::best() const {
    std::vector<protocol::RoomSummary> rows;
    PageQuota quota;
    for (const char section : {open_section, live_section}) {
        auto entry = ranked_.upper_bound(std::string(1, static_cast<char>(section + 1)));
        for (std::size_t seen = 0; seen < most_rows_passed_over && entry != ranked_.end() &&
                                   entry->first.front() == section && !quota.is_full(section);
             ++seen, ++entry) {
            const Room& room = *entry->second->room;
            const std::string host = room.host ? to_string(*room.host) : "";
            if (quota.admit(section, is<SideGame>(room.format) ? room.at_table() : host)) {
                rows.push_back(row_of(*entry->second, entry->first));
            }
        }
    }
    return rows;
}

void Listings::arrange(std::vector<protocol::RoomSummary>& rows) {
    std::ranges::sort(rows, std::greater{}, &protocol::RoomSummary::cursor);
    PageQuota quota;
    std::vector<protocol::RoomSummary> kept;
    for (protocol::RoomSummary& row : rows) {
        // A room that is moving between nodes may be listed by both.
        const bool repeated = std::ranges::count(kept, row.room, &protocol::RoomSummary::room) > 0;
        if (!repeated && !row.cursor.empty() &&
            quota.admit(row.cursor.front(), row.at_table.empty() ? row.host_id : row.at_table)) {
            kept.push_back(std::move(row));
        }
    }
    rows = std::move(kept);
}

}  // namespace marienbad::core
