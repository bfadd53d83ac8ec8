#pragma once

#include <utility>
#include <vector>

#include "server/core/ports/context.hpp"
#include "server/core/room/room_clock.hpp"

namespace marienbad::core {

/// Tells the inboxes of a room's players what the room now means for them.
class InboxUpdates {
public:
    InboxUpdates(Context& context, const RoomClock& clock) : context_(context), clock_(clock) {}

    void publish(const LiveRoom& live, PlayerId player) const;
    void after_change(const Room& before, const LiveRoom& live) const;
    void after_closing(const Room& room) const;

    /// Notes that the room's deadlines may have changed for everybody. The entries are published later, by whoever
    /// calls `take_noted`, so that they follow the answer to the request that caused them.
    void note(const Room& room);
    /// The same after a player has entered or left. A spectator changes nothing.
    void note(const Room& room, PlayerId mover);
    [[nodiscard]] std::vector<std::pair<RoomCode, PlayerId>> take_noted() { return std::exchange(noted_, {}); }
    [[nodiscard]] std::size_t noted() const { return noted_.size(); }

private:
    void note_one(const Room& room, PlayerId player);

    Context& context_;
    const RoomClock& clock_;
    std::vector<std::pair<RoomCode, PlayerId>> noted_;
};

}  // namespace marienbad::core
