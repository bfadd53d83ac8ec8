#pragma once

#include <deque>
#include <map>
#include <memory>
#include <set>

#include "server/core/room/availability.hpp"
#include "server/core/room/opener.hpp"
#include "server/core/tournament/requests.hpp"

namespace marienbad::core {

/// Runs one tournament. Like a room it takes one change at a time, and shows nothing before it is stored.
///
/// Rooms send it no messages. A room stores its result with its last game, and the runner reads the result from the
/// store and marks it as counted. So each result counts exactly once, even if a node dies.
class TournamentRunner {
public:
    struct World {
        Context& context;
        OpenRooms& rooms;
        Opener& opener;
        Availability& availability;
        const Identities& identities;
    };

    /// The tournament is loaded from the store by the first `advance`.
    TournamentRunner(World world, RoomCode code) : world_(world), code_(code) {}

    void call(Call call);
    void subscribe(const Subscription& subscription);
    void unsubscribe(ConnectionId connection);
    /// Sends the standings and each player's invitation again.
    void repeat();
    /// Renames an entrant, and stops the tournament if its organiser has been banned.
    void update(const Credentials& credentials);
    /// Takes a result that was read from the store. It is ignored if it has been counted since that read.
    void take_result(const Pairing& decided) { results_[decided.room.value()] = decided; }
    void refuse_waiting(const protocol::Error& error);

    void advance();
    /// The result is in room time. See RoomClock.
    [[nodiscard]] Instant next_deadline() const;
    /// Whether the runner can be dropped: its tournament does not exist, or is finished and no longer followed.
    [[nodiscard]] bool is_spent() const;
    [[nodiscard]] bool awaits_results() const { return scoreboard_.under_way() > 0; }
    [[nodiscard]] const Tournament* unfinished() const {
        return tournament_ && tournament_->status != TournamentStatus::finished ? &*tournament_ : nullptr;
    }

private:
    struct PendingReply {
        Call call;
        TournamentOutcome outcome;

        [[nodiscard]] bool is_audited() const { return call.by_operator && !is<protocol::Error>(outcome.reply); }
    };
    using NewRooms = std::vector<Opener::Stored>;

    [[nodiscard]] Instant now() const { return world_.rooms.clock().now(); }
    [[nodiscard]] Tournament current() const;
    [[nodiscard]] bool changes_phase(const Tournament& next) const {
        return next.status != tournament_->status || next.ending != tournament_->ending;
    }
    void run(Task<> task);
    Task<> load();
    void serve_waiting();
    void answer(const PendingReply& pending);
    void step();
    [[nodiscard]] bool is_time_to_draw() const;
    Task<> draw();
    /// Whether a Swiss round should wait for entrants who are in another timed game.
    [[nodiscard]] bool should_hold_round(bool some_are_busy);
    Task<> commit(TournamentChange change, std::vector<PendingReply> pending, NewRooms rooms);
    void apply(const TournamentChange& change, const NewRooms& rooms);
    void update_inboxes(const TournamentChange& change, bool for_all_entrants) const;
    void notify_of_start(const Tournament& tournament) const;
    void invite(PlayerId player) const;
    void push();

    World world_;
    RoomCode code_;
    std::optional<Tournament> tournament_;  ///< Empty until it is loaded, or if no tournament has this code.
    Scoreboard scoreboard_;
    bool missing_ = false;
    bool organiser_banned_ = false;
    Tasks work_;                ///< The one read or commit that is under way, if there is one.
    std::deque<Call> waiting_;  ///< Calls not yet served, at most one for each connection.
    std::map<RoomCode, Pairing> results_;
    std::map<ConnectionId, PlayerId> followers_;
    std::set<std::pair<PlayerId, ConnectionId>> players_;  ///< The followers who are invited into their games.

    Instant ends_;  ///< When a running arena ends, in room time.
    Instant stored_at_;
    Instant used_at_;
    Instant next_try_;
    Instant next_draw_;
    std::optional<Instant> round_held_since_;  ///< Since when a Swiss round has waited for entrants in other games.
    Instant next_push_;
    bool changed_ = false;  ///< The standings have changed since they were last pushed.
};

}  // namespace marienbad::core
