#pragma once

#include <functional>
#include <memory>

#include "server/core/player/identities.hpp"
#include "server/core/ports/context.hpp"
#include "server/core/room/alarms.hpp"
#include "server/core/room/directory.hpp"
#include "server/core/room/inbox_updates.hpp"
#include "server/core/room/notifications.hpp"
#include "server/core/room/room_clock.hpp"

namespace marienbad::core {

/// The rooms in memory, with their indexes and timers. This handles what is not stored, and Changes handles the rest.
class OpenRooms {
public:
    OpenRooms(Context& context, const Identities& identities)
        : context_(context), identities_(identities), clock_(context.now) {}

    [[nodiscard]] LiveRoom* find(RoomCode code) const;
    /// Adds a new room that has just been stored.
    LiveRoom& install(std::shared_ptr<const Room> room);
    /// Adds a room after a restart or from another node. Its players' clocks stop while they reconnect.
    void adopt(Room room);
    void replace(LiveRoom& live, std::shared_ptr<const Room> next);
    void erase(LiveRoom& live);
    void clear();

    void enter(LiveRoom& live, const Subscription& subscription);
    /// Restores or updates a subscription. If the host has removed the player meanwhile, the connection is expelled.
    void restore(RoomCode code, const Subscription& subscription);
    void leave(LiveRoom& live, ConnectionId connection);
    /// Takes a connection out of the room. Returns the event that tells it that the host has removed it.
    [[nodiscard]] Event expel(LiveRoom& live, ConnectionId connection);
    void excuse(LiveRoom& live, PlayerId player);
    /// Renames the player in their rooms. A banned player forfeits their games, and their tables close.
    void update(const Credentials& credentials);
    /// Has this node's rooms of a tournament make whatever changes its orders need.
    void obey(const TournamentOrders& orders);

    void retitle(LiveRoom& live, std::string title);
    void close_after_game(LiveRoom& live);

    /// Publishes the room's state, clock and waiting list again, for subscribers who may have missed them.
    void repeat(const LiveRoom& live) const;
    /// Repeats the `started` notice to each absent player who has not seen their game.
    void repeat_unseen() const;
    /// Publishes every entry that this node's rooms have for the player's inbox.
    void repeat_inbox(PlayerId player) const;

    void set_stopped(bool stopped);
    void skip(Instant::duration frozen);
    void set_alarm(LiveRoom& live);
    /// Returns a room whose alarm is due, and cancels that alarm. Null if there is none.
    [[nodiscard]] LiveRoom* take_due();
    /// Sends the `presence` events, the inbox entries and the notifications that are due.
    void publish_due();

    void for_each(auto action) const {
        for (const auto& [code, live] : rooms_) {
            action(*live);
        }
    }
    [[nodiscard]] protocol::State state_of(const LiveRoom& live) const;
    [[nodiscard]] const RoomClock& clock() const { return clock_; }
    [[nodiscard]] const InboxUpdates& inbox_updates() const { return inbox_updates_; }
    [[nodiscard]] Notifications& notifications() { return notifications_; }
    [[nodiscard]] const Directory& directory() const { return directory_; }
    /// Returns an error if the server or the player already has too many rooms.
    [[nodiscard]] std::optional<protocol::Error> check_opening(PlayerId player) const;
    [[nodiscard]] Instant next_deadline() const {
        return inbox_updates_.noted() > 0 ? context_.now.instant
                                          : std::min({clock_.in_real_time(alarms_.next()), presence_due_.next_due(),
                                                      notifications_.next_deadline()});
    }
    [[nodiscard]] std::size_t size() const { return rooms_.size(); }
    [[nodiscard]] std::size_t entry_count() const;

    /// Called when a bot's table has gained or lost a connection, a challenger or somebody on its waiting list.
    std::function<void(const LiveRoom&)> on_table_changed = [](const LiveRoom& /*table*/) {};
    /// Called when the store may have results of side games that a table on this node has not counted.
    std::function<void()> on_side_results = [] {};

private:
    void index(LiveRoom& live);
    void rename(LiveRoom& live, const Player& player);
    void give_order(LiveRoom& live, RoomOrder order);
    void note_presence(LiveRoom& live);
    void publish_resumed_clocks();
    void publish_clock(const LiveRoom& live) const;

    Context& context_;
    const Identities& identities_;
    RoomClock clock_;
    InboxUpdates inbox_updates_{context_, clock_};
    HashMap<RoomCode, std::unique_ptr<LiveRoom>> rooms_;
    Notifications notifications_{context_, *this};
    Directory directory_;
    Alarms alarms_;
    /// Delays `presence`, so that one message covers several arrivals and departures.
    DelayQueue<RoomCode> presence_due_;
};

}  // namespace marienbad::core
