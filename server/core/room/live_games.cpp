#include "server/core/room/live_games.hpp"

#include <algorithm>
#include <ranges>

#include "server/model/views.hpp"

namespace marienbad::core {
namespace {

/// A sort key, highest first: the number of IP addresses in the room, which one visitor cannot raise, then the number
/// of spectators, being a match, having no bot, not being a side game, and being new.
std::string appeal_of(const LiveRoom& live) {
    const Room& room = *live.room;
    const auto mark = [](bool good) { return good ? '1' : '0'; };
    const std::string merit = protocol::to_base32(live.presence.ip_addresses(), 4) +
                              protocol::to_base32(static_cast<std::uint64_t>(view::spectators(live)), 4) +
                              mark(room.format->is_match()) + mark(room.bot(Seat::second) == nullptr) +
                              mark(!is<SideGame>(room.format));
    return SharedRanking::rank_of(room, merit);
}

/// How lively a game is. This is the first character of its sort key.
constexpr char deserted_game = '0';
constexpr char slow_game = '1';
constexpr char lively_game = '2';

/// Empty if the game has stood still for so long that a replay is better.
std::optional<char> liveliness_of(const LiveRoom& live, Instant now) {
    using namespace std::chrono_literals;
    const auto idle = now - live.phase_began;
    if (live.is_away(Seat::first) || live.is_away(Seat::second)) {
        return idle < 30s ? std::optional{deserted_game} : std::nullopt;
    }
    if (idle < 10s) {
        return lively_game;
    }
    return idle < 2min ? std::optional{slow_game} : std::nullopt;
}

}  // namespace

void LiveGames::update(const LiveRoom& live) {
    const Room& room = *live.room;
    if (!room.is_public || room.status != Status::playing || !room.format->expects_presence()) {
        return remove(room);
    }
    const auto [entry, is_new] = entries_.try_emplace(room.code);
    if (is_new) {
        entry->second.place = by_last_move_.insert(by_last_move_.begin(), &live);
    }
    if (std::string appeal = appeal_of(live); appeal != entry->second.appeal) {
        by_appeal_.remove(entry->second.appeal);
        by_appeal_.add(appeal, live);
        entry->second.appeal = std::move(appeal);
    }
}

void LiveGames::note_move(const Room& room) {
    if (const auto entry = room.is_public ? entries_.find(room.code) : entries_.end(); entry != entries_.end()) {
        by_last_move_.splice(by_last_move_.begin(), by_last_move_, entry->second.place);
    }
}

void LiveGames::remove(const Room& room) {
    if (const auto entry = entries_.find(room.code); entry != entries_.end()) {
        by_appeal_.remove(entry->second.appeal);
        by_last_move_.erase(entry->second.place);
        entries_.erase(entry);
    }
}

std::vector<protocol::RoomSummary> LiveGames::worth_watching(Instant now) const {
    std::vector<protocol::RoomSummary> rows;
    const auto add = [&](const std::string& appeal, const LiveRoom& live) {
        const auto liveliness = liveliness_of(live, now);
        if (liveliness) {
            rows.push_back(view::summary_with_board(live, *liveliness + appeal));
        }
        return liveliness.has_value();
    };
    constexpr std::size_t most_appealing = 25;
    constexpr std::size_t latest = 10;
    by_appeal_.offer(most_appealing, add);
    for (const LiveRoom* live : by_last_move_ | std::views::take(latest)) {
        add(entries_.at(live->room->code).appeal, *live);
    }
    arrange(rows);
    return rows;
}

void LiveGames::arrange(std::vector<protocol::RoomSummary>& rows) {
    std::erase_if(rows, [](const protocol::RoomSummary& row) { return row.cursor.empty(); });
    std::ranges::sort(rows, std::greater{}, &protocol::RoomSummary::cursor);
    rows.erase(std::ranges::unique(rows, {}, &protocol::RoomSummary::room).begin(), rows.end());
}

}  // namespace marienbad::core
