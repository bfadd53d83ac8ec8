#include "server/core/room/live_games.hpp"

#include <algorithm>

#include "server/core/room/listings.hpp"
#include "server/model/views.hpp"

namespace marienbad::core {
namespace {

/// A sort key, highest first: the number of spectators, being a match, having no bot, not being a side game, and being
/// new.
std::string appeal_of(const LiveRoom& live) {
    const Room& room = *live.room;
    const auto mark = [](bool good) { return good ? '1' : '0'; };
    return protocol::to_base32(static_cast<std::uint64_t>(view::spectators(live)), 4) + mark(room.format->is_match()) +
           mark(room.bot(Seat::second) == nullptr) + mark(!is<SideGame>(room.format)) + cursor_of(room);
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
        by_appeal_.erase(entry->second.appeal);
        by_appeal_.emplace(appeal, &live);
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
        by_appeal_.erase(entry->second.appeal);
        by_last_move_.erase(entry->second.place);
        entries_.erase(entry);
    }
}

std::vector<protocol::RoomSummary> LiveGames::worth_watching(Instant now) const {
    std::vector<protocol::RoomSummary> rows;
    const auto add = [&](const auto& games, std::size_t wanted, auto game_of) {
        constexpr int most_examined = 500;
        wanted += rows.size();
        auto each = games.begin();
        for (int seen = 0; seen < most_examined && each != games.end() && rows.size() < wanted; ++seen, ++each) {
            const LiveRoom& live = *game_of(*each);
            if (const auto liveliness = liveliness_of(live, now)) {
                rows.push_back(view::summary_with_board(live, *liveliness + entries_.at(live.room->code).appeal));
            }
        }
    };
    add(by_appeal_, 25, [](const auto& entry) { return entry.second; });
    add(by_last_move_, 10, std::identity{});
    arrange(rows);
    return rows;
}

void LiveGames::arrange(std::vector<protocol::RoomSummary>& rows) {
    std::erase_if(rows, [](const protocol::RoomSummary& row) { return row.cursor.empty(); });
    std::ranges::sort(rows, std::greater{}, &protocol::RoomSummary::cursor);
    rows.erase(std::ranges::unique(rows, {}, &protocol::RoomSummary::room).begin(), rows.end());
}

}  // namespace marienbad::core
