#pragma once

#include <set>

#include "server/core/room/open_rooms.hpp"
#include "server/core/tournament/scoreboard.hpp"

namespace marienbad::core {

/// Tells a tournament's open rooms what its organiser has decided. A message to another node can be lost, and a room
/// can be on its way between two nodes. So the orders are repeated until the matches that were under way have ended.
class OrderSender {
public:
    OrderSender(Context& context, OpenRooms& rooms) : context_(context), rooms_(rooms) {}

    /// Call this once a change that concerns the rooms is stored, and after loading the tournament.
    void send(const Tournament& tournament, const Scoreboard& scoreboard);
    void repeat_if_due(const Tournament& tournament, const Scoreboard& scoreboard);

private:
    void deliver(const Tournament& tournament, const Scoreboard& scoreboard);

    Context& context_;
    OpenRooms& rooms_;
    std::set<RoomCode> unsure_;  ///< The matches that may have missed the last orders.
    Instant next_repeat_;
};

}  // namespace marienbad::core
