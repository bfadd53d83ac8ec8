#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "protocol/messages.hpp"
#include "server/core/room/live_room.hpp"

namespace marienbad::core {

/// Finds open rooms by something other than their code: the public list, and the rooms of one player.
/// A page of the list costs the same however many rooms there are.
class Directory {
public:
    void add(const LiveRoom& live);
    void remove(const LiveRoom& live);
    /// To be called when someone has come or gone.
    void relist(const LiveRoom& live);

    /// A page of `rooms`, or an error if `after` did not come from one.
    [[nodiscard]] protocol::Message page(const std::optional<std::string>& after) const;
    /// Up to `most` of the rooms that a player hosts or has a seat in.
    [[nodiscard]] std::vector<RoomCode> rooms_of(PlayerId player, std::size_t most) const;
    [[nodiscard]] std::size_t entries() const { return listed_.size() + tenants_.size(); }

private:
    using Place = std::pair<WallTime, RoomCode>;

    std::map<Place, const LiveRoom*, std::greater<>> listed_;
    std::set<std::pair<PlayerId, RoomCode>> tenants_;
};

}  // namespace marienbad::core
