#pragma once

#include "server/core/ports/context.hpp"
#include "server/model/live_room.hpp"

namespace marienbad::core {

class OpenRooms;

/// Decides which changes to a room are pushed to a player's browsers. Nothing is pushed to a player who is present.
class Notifications {
public:
    Notifications(Context& context, const OpenRooms& rooms) : context_(context), rooms_(rooms) {}

    /// For a room that the queue or a tournament has opened. Its players are still on their way into it.
    void after_pairing(const LiveRoom& live);
    void after_challenge(const Room& room) const;
    /// `actor` is the player whose request made the change, if any.
    void after_change(const Room& before, const LiveRoom& live, std::optional<PlayerId> actor);
    void after_declining(const LiveRoom& live, const Player& by) const;

    void advance();
    [[nodiscard]] Instant next_deadline() const { return starts_.next_due(); }
    [[nodiscard]] std::size_t entry_count() const { return starts_.size(); }

private:
    /// A player who seemed to be there when their game began. Their device may turn out to be asleep.
    struct Start {
        RoomCode room;
        int game = 0;
        Seat seat = Seat::first;
    };

    void check_later(const Room& room, Seat seat);
    void send(const Room& room, Seat seat, protocol::NotificationKind kind) const;

    Context& context_;
    const OpenRooms& rooms_;
    DelayQueue<Start> starts_;
};

}  // namespace marienbad::core
