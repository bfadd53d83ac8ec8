#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/messages.hpp"
#include "server/core/room/listings.hpp"

namespace marienbad::core {

/// A room's host and players.
[[nodiscard]] std::array<std::optional<PlayerId>, 3> participants_of(const Room& room);

/// Finds open rooms by something other than their code: the public list, and the rooms of one player.
class Directory {
public:
    void add(LiveRoom& live);
    void remove(const LiveRoom& live);
    /// To be called when someone has come or gone, and after any change but a move in mid-game.
    void relist(const LiveRoom& live) { listings_.update(live); }

    [[nodiscard]] const Listings& listings() const { return listings_; }
    /// The rooms that a player hosts or has a seat in.
    [[nodiscard]] std::vector<LiveRoom*> rooms_of(PlayerId player) const;
    /// Why the player may not have one more room, if they may not. Only unfinished ones count.
    [[nodiscard]] std::optional<protocol::Error> check_quota(PlayerId player, const Limits& limits) const;
    /// The oldest of the player's finished and empty rooms, if they have too many of those.
    [[nodiscard]] LiveRoom* surplus_room_of(PlayerId player, const Limits& limits) const;
    [[nodiscard]] std::size_t entries() const { return listings_.entries() + participants_.size(); }

private:
    Listings listings_;
    std::map<std::pair<PlayerId, RoomCode>, LiveRoom*> participants_;
};

}  // namespace marienbad::core
