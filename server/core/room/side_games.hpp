#pragma once

#include <map>

#include "protocol/messages/public.hpp"
#include "server/model/live_room.hpp"

namespace marienbad::core {

/// For each standing table, this node's side games that are under way and whose player is present.
class SideGames {
public:
    void update(const LiveRoom& live);
    void remove(const Room& room);
    /// Has only the number of games, and the newest of them. Each row's `cursor` sorts it by age.
    [[nodiscard]] protocol::TableActivity at(RoomCode table) const;
    [[nodiscard]] std::size_t entries() const { return by_table_.size(); }

private:
    std::map<RoomCode, std::map<std::string, const LiveRoom*, std::greater<>>> by_table_;
};

}  // namespace marienbad::core
