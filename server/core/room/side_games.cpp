#include "server/core/room/side_games.hpp"

#include "server/core/room/listings.hpp"
#include "server/model/views.hpp"

namespace marienbad::core {

void SideGames::update(const LiveRoom& live) {
    const auto* side_game = get_if<SideGame>(&live.room->format);
    if (side_game != nullptr && live.room->status == Status::playing && !live.is_away(Seat::first)) {
        by_table_[side_game->table].emplace(cursor_of(*live.room), &live);
    } else {
        remove(*live.room);
    }
}

void SideGames::remove(const Room& room) {
    const auto* side_game = get_if<SideGame>(&room.format);
    if (const auto table = side_game != nullptr ? by_table_.find(side_game->table) : by_table_.end();
        table != by_table_.end()) {
        table->second.erase(cursor_of(room));
        if (table->second.empty()) {
            by_table_.erase(table);
        }
    }
}

protocol::TableActivity SideGames::at(RoomCode table) const {
    protocol::TableActivity activity{.room = table.str()};
    const auto found = by_table_.find(table);
    if (found == by_table_.end()) {
        return activity;
    }
    activity.playing = static_cast<int>(found->second.size());
    for (const auto& [cursor, live] : found->second) {
        if (activity.side_games.size() == protocol::TableActivity::most_side_games) {
            break;
        }
        activity.side_games.push_back(view::summary_with_board(*live, cursor));
    }
    return activity;
}

}  // namespace marienbad::core
