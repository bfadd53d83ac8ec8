#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "server/game/lag.hpp"
#include "server/model/presence.hpp"
#include "server/model/room.hpp"
#include "server/model/room_order.hpp"
#include "server/model/settings.hpp"
#include "server/model/waiting_list_state.hpp"

namespace marienbad::model {

/// An open room in memory: the stored Room, plus state that a restart may lose. Its instants are in RoomClock time.
struct LiveRoom {
    LiveRoom(std::shared_ptr<const Room> stored, Moment now);

    std::shared_ptr<const Room> room;
    Presence presence;

    Instant phase_began;             ///< When the last move was made, or the last game started or ended.
    Instant clock_starts;            ///< Equals `phase_began`, or is later while the player to move is excused.
    Instant last_used;               ///< The time of the last change or chat message.
    Instant emptied;                 ///< When the last connection left.
    Instant player_returned{};       ///< When a seated player who was away last became present.
    Instant due;                     ///< `Room::due`, converted to an instant.
    PerSeat<Instant> away_since;     ///< When `is_away` last became true.
    PerSeat<Instant> gone_since;     ///< When `is_gone` last became true.
    PerSeat<Instant> excused_until;  ///< The end of the grace period for a player whom a server fault cut off.
    PerSeat<bool> unseen;            ///< The player has not been present since the game began.
    PerSeat<bool> sent_leave;        ///< The player sent `leave`, and has not come back.
    PerSeat<bool> is_banned;         ///< The operator has banned the player, so the room does not wait for them.
    PerSeat<game::LagQuota> lag_quota;
    PerSeat<std::uint32_t> ip_hashes;  ///< Where each player last entered from, to charge them for their games.
    Instant series_held_until{};       ///< The next game of a series has been put off, for lack of storage.

    bool chat_not_loaded = false;  ///< The store may hold chat messages that have not been loaded.
    int hints_given = 0;           ///< The hints given in the current position.
    std::vector<Player> renames;   ///< Changes to the seated players' identities that are not stored yet.
    bool evictable = false;        ///< A player has too many finished rooms, so this one closes once it is empty.

    std::shared_ptr<const RoomOrder> order;  ///< Set until the stored room meets it.

    /// Keeps out new guests from the IP address of a removed player, since they may be the same person.
    struct Bar {
        std::uint32_t ip_hash = 0;
        WallTime created_after;
        Instant until;
    };
    std::vector<Bar> bars;
    WaitingListState waiting;
    Instant last_entered = Instant::min();
    bool has_had_visitor = false;  ///< Somebody other than the host has entered.
    /// Set for a table whose host is deleted or banned, and for a house table that is no longer configured.
    bool closes_after_game = false;

    bool locked = false;  ///< A change is being committed, so other changes must wait.

    Instant alarm = never;  ///< When the room's timer fires. Never later than its next deadline.
    bool presence_queued = false;

    /// Whether the person in this seat is disconnected or is not looking at the room.
    [[nodiscard]] bool is_away(Seat seat) const {
        return room->person(seat) != nullptr && !presence.is_present(room->person(seat)->id);
    }
    /// Whether the player is away from a room whose format expects them to be present.
    [[nodiscard]] bool is_missed(Seat seat) const { return is_away(seat) && room->format->expects_presence(); }
    /// Whether the player has no connection to the room at all, not even one that only receives its events.
    [[nodiscard]] bool is_gone(Seat seat) const {
        return room->person(seat) != nullptr && presence.connections_of(room->person(seat)->id) == 0;
    }
    [[nodiscard]] bool has_seen_game(Seat seat) const { return !unseen[seat] || room->has_moved(seat); }
    /// The second game of a match counts as seen, since its players know that it is coming.
    [[nodiscard]] bool never_saw_game(Seat seat) const { return !has_seen_game(seat) && room->starts_afresh(); }
    [[nodiscard]] Millis lag_of(Seat seat) const { return presence.lag_of(room->person_id(seat).value_or(PlayerId{})); }
    /// When the opponent of an absent player may claim the win.
    [[nodiscard]] Instant claimable_from(Seat seat, const Periods& periods) const {
        return away_since[seat] + periods.claim_after;
    }
    /// How long the mover's clock has been running.
    [[nodiscard]] Millis spent(Instant now) const {
        return std::max(Millis{0}, std::chrono::floor<Millis>(now - clock_starts));
    }
    /// Whether nobody who is ready to play is ahead of the player on the waiting list.
    [[nodiscard]] bool is_next_in_line(PlayerId player) const;

    /// Whether the game would be aborted, and not lost, if this player were too slow or absent now.
    [[nodiscard]] bool is_spared(Seat seat) const;
    /// The room's next value after `loser` loses for `reason`. If the loser is spared, the game is aborted instead.
    [[nodiscard]] Room lost_by(Seat loser, EndReason reason, Instant now) const;

    /// Whether the player was removed from the room, or is a new guest whom a Bar keeps out.
    [[nodiscard]] bool shuts_out(PlayerId player, WallTime created, std::uint32_t ip_hash, Instant now) const;

    /// For ten minutes, bars new guests from each IP address that the player is connected to the room from.
    void bar_ip_addresses_of(PlayerId player, Moment now);
    /// Replaces `room` with the value that has just been committed, and updates the timers to match.
    void become(std::shared_ptr<const Room> next, Moment moment);
    void enter(const Subscription& subscription, Instant now);
    /// Returns the connection's player, if it was in the room.
    std::optional<PlayerId> leave(ConnectionId connection, Instant now);
    /// After a server fault, gives the player until `until` to reconnect. If it is their turn, its clock restarts then.
    void excuse(PlayerId player, Instant until);
    void end_excuse(PlayerId player, Instant now);
};

}  // namespace marienbad::model
