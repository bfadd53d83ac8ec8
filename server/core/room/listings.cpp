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
        return SharedRanking::rank_of(room, {open_section, mark(!room.host)});
    }
    if (room.is_over() && !room.series_goes_on()) {
        return "";
    }
    const std::string merit = std::string{live_section, mark(room.format->days_per_move() == 0)} +
                              protocol::to_base32(static_cast<std::uint64_t>(view::spectators(live)), 4) +
                              mark(room.format->is_match()) + mark(room.bot(Seat::second) == nullptr);
    return SharedRanking::rank_of(room, merit);
}

protocol::RoomSummary row_of(const LiveRoom& live, std::string cursor) {
    protocol::RoomSummary row = view::summary(*live.room);
    row.spectators = view::spectators(live);
    row.cursor = std::move(cursor);
    return row;
}

/// Limits the lobby's page to so many rows for each host. A table counts as the host of its side games.
class HostQuota {
public:
    bool admit(const std::string& host_id, const std::string& at_table) {
        const std::string& host = at_table.empty() ? host_id : at_table;
        return host.empty() || rows_[host]++ < rows_a_host;
    }

private:
    std::map<std::string, std::size_t> rows_;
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
        sections_[entry.rank.front()].add(entry.rank, live);
    }
    entries_.emplace(room.code, std::move(entry));
}

void Listings::remove(const Room& room) {
    if (const auto found = entries_.find(room.code); found != entries_.end()) {
        first_pages_.clear();
        all_.erase({room.created, room.code});
        by_status_.at(static_cast<std::size_t>(found->second.status)).erase({room.created, room.code});
        if (const std::string& rank = found->second.rank; !rank.empty()) {
            sections_.at(rank.front()).remove(rank);
        }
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
    HostQuota quota;
    for (const auto& [section, ranking] : sections_) {
        ranking.offer(rows_a_section, [&](const std::string& rank, const LiveRoom& live) {
            const bool is_shown =
                quota.admit(live.room->host ? to_string(*live.room->host) : "", live.room->at_table());
            if (is_shown) {
                rows.push_back(row_of(live, rank));
            }
            return is_shown;
        });
    }
    std::ranges::sort(rows, std::greater{}, &protocol::RoomSummary::cursor);
    return rows;
}

void Listings::arrange(std::vector<protocol::RoomSummary>& rows) {
    std::ranges::sort(rows, std::greater{}, &protocol::RoomSummary::cursor);
    HostQuota quota;
    std::set<std::string> seen;  // A room that is moving between nodes may be listed by both.
    std::map<char, std::vector<protocol::RoomSummary>, std::greater<>> sections;
    for (protocol::RoomSummary& row : std::exchange(rows, {})) {
        if (!row.cursor.empty() && seen.insert(row.room).second && quota.admit(row.host_id, row.at_table)) {
            sections[row.cursor.front()].push_back(std::move(row));
        }
    }
    for (auto& [section, kept] : sections) {
        SharedRanking::keep_shares(kept, rows_a_section);
        std::ranges::move(kept, std::back_inserter(rows));
    }
}

}  // namespace marienbad::core
