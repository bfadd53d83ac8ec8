#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <set>
#include <utility>

#include "server/core/context.hpp"
#include "server/core/lobby/directory.hpp"
#include "server/core/room/live_room.hpp"

namespace marienbad::core {

/// The authority over the open rooms, and the path of a change: judge, store, and only then apply and show.
///
/// A room is locked while its change is on the way to disk, and calls for it wait. So memory never runs ahead of
/// the disk: nothing unsaved can be shown, and a failed commit leaves nothing to undo.
class Rooms {
public:
    Rooms(Context& context, GameListener& listener) : context_(context), listener_(listener) {}

    /// Serves `list`, `create`, `learn` and every request that names a room.
    void call(Call call);
    void depart(ConnectionId connection, RoomCode code);
    void rename(const Player& player);

    /// Gives `room` a code and stores it. `done` gets the code, or nothing if the store failed.
    void open(Room room, std::function<void(std::optional<RoomCode>)> done);
    /// Why the player may not have one more room, if they may not.
    [[nodiscard]] std::optional<protocol::Error> check_quota(PlayerId player, bool opens_room) const;

    /// Takes charge of a room from the store. Nobody is in it yet, and nobody is charged for the time it was away.
    void adopt(Room room);
    /// Puts a connection back into a room without a word, and says whether it may be there.
    bool readmit(ConnectionId connection, PlayerId player, RoomCode code);
    /// Tells everyone in a room again how it stands.
    void repeat(RoomCode code);
    /// Drops every room from memory, and none from the store. No commit may be under way.
    void forget_all();

    /// During an outage room time stands still: no clock runs, and no deadline comes nearer.
    void set_outage(bool outage);
    /// Keeps the appointments that are due, and sends batched presence.
    void advance();
    [[nodiscard]] Instant next_deadline() const;

    [[nodiscard]] bool has(RoomCode code) const { return rooms_.contains(code); }
    [[nodiscard]] std::size_t size() const { return rooms_.size(); }
    [[nodiscard]] protocol::Message list(const protocol::request::List& asked) const {
        return directory_.page(asked.after);
    }
    /// Entries in all tables together, to show that nothing leaks.
    [[nodiscard]] std::size_t footprint() const;

private:
    [[nodiscard]] Instant room_time() const { return outage_since_.value_or(context_.now.instant) - time_lost_; }

    [[nodiscard]] LiveRoom* find(RoomCode code);
    static Bulletin bulletin(const LiveRoom& live, protocol::Message event, std::optional<ConnectionId> only = {});
    void serve(LiveRoom& live, Call call);
    void commit(LiveRoom& live, Verdict verdict, std::optional<Call> cause);
    void apply(LiveRoom& live, std::shared_ptr<const Room> next);
    void close(LiveRoom& live, protocol::CloseReason reason, const std::optional<Call>& cause);
    void conclude(LiveRoom& live, const Call& call, bool changed);
    void unlock(LiveRoom& live);

    // In rooms_opening.cpp.
    void host(Call call, Room room);
    LiveRoom& install(std::shared_ptr<const Room> room);

    // In rooms_presence.cpp.
    void enter(LiveRoom& live, ConnectionId connection, PlayerId player);
    void leave(LiveRoom& live, ConnectionId connection);
    void expel(LiveRoom& live, PlayerId player);
    void queue_presence(LiveRoom& live);

    // In rooms_time.cpp.
    bool keep_due_appointment(LiveRoom& live);
    void set_alarm(LiveRoom& live);
    void publish_clock(const LiveRoom& live);

    Context& context_;
    GameListener& listener_;
    HashMap<RoomCode, std::unique_ptr<LiveRoom>> rooms_;
    Directory directory_;
    std::set<std::pair<Instant, RoomCode>> alarms_;          ///< In room time; one for each room.
    std::deque<std::pair<Instant, RoomCode>> presence_due_;  ///< At most one for each room.
    WallTime last_created_;
    std::optional<Instant> outage_since_;
    Instant::duration time_lost_{};
};

}  // namespace marienbad::core
