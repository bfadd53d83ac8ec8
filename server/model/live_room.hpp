#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "server/game/lag.hpp"
#include "server/model/presence.hpp"
#include "server/model/room.hpp"
#include "server/model/settings.hpp"

namespace marienbad::model {

/// An open room in memory: what is on disk, and what a restart may forget. Its instants are those of the RoomClock.
struct LiveRoom {
    LiveRoom(std::shared_ptr<const Room> stored, Moment now);

    std::shared_ptr<const Room> room;
    Presence presence;

    Instant phase_began;   ///< The last move, start or end of a game.
    Instant clock_starts;  ///< The same, but later while the mover is excused.
    Instant last_used;     ///< The last change or chat line.
    Instant emptied;       ///< When the last connection left.
    Instant due;           ///< When the date that is stored with it comes.
    PerSeat<Instant> away_since;
    PerSeat<Instant> gone_since;
    PerSeat<Instant> excused_until;  ///< A fault of ours has cut them off, and they have this long to come back.
    PerSeat<bool> unseen;
    PerSeat<bool> sent_leave;  ///< They sent `leave`, and have not been back.
    PerSeat<bool> is_banned;   ///< The operator has banned them, so nobody is to wait for them.
    PerSeat<game::LagQuota> lag_quota;

    bool chat_unread = false;     ///< The store may have lines of it that are not in memory.
    int hints_given = 0;          ///< In this position.
    std::vector<Player> renames;  ///< What seated players have become, not yet stored.
    bool evictable = false;       ///< Its players have too many finished rooms, so it closes once it is empty.

    /// Its tournament's new title and visibility, not yet stored.
    std::shared_ptr<const TournamentLabel> new_label;

    /// New guests from the address of someone who was removed, who may be that same person.
    struct Bar {
        std::uint32_t ip_hash = 0;
        WallTime created_after;
        Instant until;
    };
    std::vector<Bar> bars;
    WaitingListTimes waiting_times;
    Instant last_entered = Instant::min();
    bool closes_after_game =
        false;  ///< A table whose host has been deleted or banned, or that the house no longer keeps.

    bool locked = false;  ///< A change is on its way to disk.

    Instant alarm = never;  ///< No later than its next deadline.
    bool presence_queued = false;

    /// A person has this seat and is not looking at the room.
    [[nodiscard]] bool is_away(Seat seat) const {
        return room->person(seat) != nullptr && !presence.is_present(room->person(seat)->id);
    }
    /// They are away from a room that expects them to be there.
    [[nodiscard]] bool is_missed(Seat seat) const { return is_away(seat) && room->format->expects_presence(); }
    /// They do not even get its events.
    [[nodiscard]] bool is_gone(Seat seat) const {
        return room->person(seat) != nullptr && presence.connections_of(room->person(seat)->id) == 0;
    }
    [[nodiscard]] bool has_seen_game(Seat seat) const { return !unseen[seat] || room->has_moved(seat); }
    /// The second game of a match counts as seen, since its players know that it is coming.
    [[nodiscard]] bool never_saw_game(Seat seat) const { return !has_seen_game(seat) && room->starts_afresh(); }
    [[nodiscard]] Millis lag_of(Seat seat) const { return presence.lag_of(room->person_id(seat).value_or(PlayerId{})); }
    /// When a player who is away has been so for long enough to lose by it.
    [[nodiscard]] Instant claimable_from(Seat seat, const Periods& periods) const {
        return away_since[seat] + periods.claim_after;
    }
    /// How long the mover's clock has been running.
    [[nodiscard]] Millis spent(Instant now) const {
        return std::max(Millis{0}, std::chrono::floor<Millis>(now - clock_starts));
    }
    /// Whether the game would be aborted, and not lost, if this player were too slow or absent now.
    [[nodiscard]] bool is_spared(Seat seat) const;
    /// The room once `loser` has lost by being slow or absent. A game that they never saw is aborted instead.
    [[nodiscard]] Room lost_by(Seat loser, EndReason reason, Instant now) const;

    /// Whether the caller has been removed, or is barred as if they had been.
    [[nodiscard]] bool shuts_out(PlayerId player, WallTime created, std::uint32_t ip_hash, Instant now) const;

    /// For a while, bars new guests from wherever the player is connected.
    void bar_ip_addresses_of(PlayerId player, Moment now);
    /// Takes on the value that has just been stored.
    void become(std::shared_ptr<const Room> next, Moment moment);
    void enter(const Subscription& subscription, Instant now);
    /// Says whether it was in the room.
    bool leave(ConnectionId connection, Instant now);
    /// Gives the player their turn again, and until `until` to come back for it.
    void excuse(PlayerId player, Instant until);
    void end_excuse(PlayerId player, Instant now);
};

}  // namespace marienbad::model
