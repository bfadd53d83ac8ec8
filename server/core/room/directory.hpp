#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/messages.hpp"
#include "server/core/room/listings.hpp"
#include "server/core/room/live_games.hpp"
#include "server/core/room/side_games.hpp"

namespace marienbad::core {

[[nodiscard]] std::array<std::optional<PlayerId>, 3> participants_of(const Room& room);

/// Finds open rooms by something other than their code: the public list, a table's side games, and a player's rooms.
class Directory {
public:
    void add(LiveRoom& live);
    void remove(const LiveRoom& live);
    /// Call this when someone enters or leaves the room, and after any change except a move in mid-game.
    void relist(const LiveRoom& live);
    void note_move(const Room& room) { live_games_.note_move(room); }

    [[nodiscard]] const Listings& listings() const { return listings_; }
    [[nodiscard]] const LiveGames& live_games() const { return live_games_; }
    [[nodiscard]] const SideGames& side_games() const { return side_games_; }
    /// The rooms that a player hosts or has a seat in.
    [[nodiscard]] std::vector<LiveRoom*> rooms_of(PlayerId player) const;
    /// The rooms that a player is challenged to or waits in line at.
    [[nodiscard]] std::vector<LiveRoom*> rooms_expecting(PlayerId player) const;

    [[nodiscard]] std::vector<LiveRoom*> matches_of(RoomCode tournament) const;
    /// Returns an error if the player already has as many unfinished rooms as they may.
    [[nodiscard]] std::optional<protocol::Error> check_quota(PlayerId player, const Limits& limits) const;
    /// The player's finished room that has been empty longest, if they have too many such rooms. Otherwise null.
    [[nodiscard]] LiveRoom* surplus_room_of(PlayerId player, const Limits& limits) const;
    [[nodiscard]] std::size_t entries() const {
        return listings_.entries() + live_games_.entries() + side_games_.entries() + participants_.size() +
               expected_.size() + matches_.size();
    }

private:
    template <class Key>
    using Index = std::map<std::pair<Key, RoomCode>, LiveRoom*>;
    Listings listings_;
    LiveGames live_games_;
    SideGames side_games_;
    Index<PlayerId> participants_;
    Index<PlayerId> expected_;
    Index<RoomCode> matches_;  ///< By tournament.
};

}  // namespace marienbad::core
