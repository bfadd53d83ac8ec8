#pragma once

#include <memory>

#include "server/core/player/identities.hpp"
#include "server/core/ports/context.hpp"
#include "server/core/room/alarms.hpp"
#include "server/core/room/directory.hpp"
#include "server/core/room/room_clock.hpp"

namespace marienbad::core {

/// The rooms in memory, with their indexes and timers: all that happens to a room without being stored.
class OpenRooms {
public:
    OpenRooms(Context& context, const Identities& identities)
        : context_(context), identities_(identities), clock_(context.now) {}

    [[nodiscard]] LiveRoom* find(RoomCode code) const;
    /// Takes charge of a room that has just been stored.
    LiveRoom& install(std::shared_ptr<const Room> room);
    /// Takes charge of one that was stored before. Nobody is in it yet, and its players are excused.
    void adopt(Room room);
    void replace(LiveRoom& live, std::shared_ptr<const Room> next);
    void erase(LiveRoom& live);
    void clear();

    void enter(LiveRoom& live, const Subscription& subscription);
    /// Puts back a subscription from before the room changed nodes, unless the host has removed its player since.
    void restore(RoomCode code, const Subscription& subscription);
    void leave(LiveRoom& live, ConnectionId connection);
    /// Tells a connection that the host has removed it, and takes it out.
    [[nodiscard]] Event expel(LiveRoom& live, ConnectionId connection);
    void excuse(LiveRoom& live, PlayerId player);
    /// Renames the player in their rooms. A banned player forfeits their games, and their tables close.
    void update(const Credentials& credentials);
    /// The tournament's rooms take its new title and visibility.
    void relabel(const TournamentLabel& label);

    /// Lets a standing table close, once no game is under way.
    void close_after_game(LiveRoom& live);

    /// Tells everyone in a room again how it stands.
    void repeat(const LiveRoom& live) const;
    /// Tells players again of each game that they have not seen.
    void repeat_unseen() const;
    /// Stops or starts room time.
    void set_stopped(bool stopped);
    void skip(Instant::duration frozen);
    void set_alarm(LiveRoom& live);
    /// A room whose alarm has come, which is then no longer set.
    [[nodiscard]] LiveRoom* take_due();
    void send_presence();

    void for_each(auto action) const {
        for (const auto& [code, live] : rooms_) {
            action(*live);
        }
    }
    [[nodiscard]] const RoomClock& clock() const { return clock_; }
    [[nodiscard]] const Directory& directory() const { return directory_; }
    /// Why the player may not open one more room, if they may not.
    [[nodiscard]] std::optional<protocol::Error> check_opening(PlayerId player) const;
    [[nodiscard]] Instant next_deadline() const {
        return std::min(clock_.in_real_time(alarms_.next()), presence_due_.next_due());
    }
    [[nodiscard]] std::size_t size() const { return rooms_.size(); }
    [[nodiscard]] std::size_t entry_count() const;

private:
    void index(LiveRoom& live);
    void rename(LiveRoom& live, const Player& player);
    void note_presence(LiveRoom& live);
    void publish_clock(const LiveRoom& live) const;

    Context& context_;
    const Identities& identities_;
    RoomClock clock_;
    HashMap<RoomCode, std::unique_ptr<LiveRoom>> rooms_;
    Directory directory_;
    Alarms alarms_;
    DelayQueue<RoomCode> presence_due_;  ///< Gathers the comings and goings of a room into one `presence`.
};

}  // namespace marienbad::core
