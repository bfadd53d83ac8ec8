#pragma once

#include <deque>
#include <map>
#include <memory>

#include "server/core/room/availability.hpp"
#include "server/core/room/opener.hpp"
#include "server/core/tournament/announcer.hpp"
#include "server/core/tournament/order_sender.hpp"
#include "server/core/tournament/requests.hpp"
#include "server/core/tournament/round_gate.hpp"
#include "server/core/tournament/score_saver.hpp"
#include "server/core/tournament/short_pauses.hpp"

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
        ShortPauses& pauses;
    };

    /// The tournament is loaded from the store by the first `advance`.
    TournamentRunner(World world, RoomCode code) : world_(world), code_(code) {}

    void call(Call call);
    /// Restores a subscription, and with it any invitation to a game, or notes a change in its attention.
    void subscribe(const Subscription& subscription);
    void unsubscribe(ConnectionId connection);
    /// Sends the standings again.
    void repeat() { changed_ = true; }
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
    [[nodiscard]] bool awaits_results() const { return !scoreboard_.under_way().empty(); }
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
    [[nodiscard]] bool has_capacity() const;
    Task<> draw();
    Task<> open_matches(const Draw& drawn, const std::vector<Contender>& contenders, std::span<const RoomCode> codes);
    [[nodiscard]] RoundGate::Verdict judge_round(const std::vector<Contender>& ready);
    /// Finds out which entrants' phones are asleep, and puts the next draw off until that is known.
    void call_roll();
    Task<> commit(TournamentChange change, std::vector<PendingReply> pending, NewRooms rooms);
    void apply(const TournamentChange& change);
    void announce(const Tournament& before, const TournamentChange& change, const NewRooms& rooms);
    void catch_up_on(PlayerId entrant);
    void note_presence(PlayerId player);
    [[nodiscard]] protocol::Standings standings(std::size_t first_place = 0) const;
    void push(bool calls_roll = false);

    World world_;
    RoomCode code_;
    std::optional<Tournament> tournament_;  ///< Empty until it is loaded, or if no tournament has this code.
    Scoreboard scoreboard_;
    bool missing_ = false;
    bool organiser_banned_ = false;
    Tasks work_;                ///< The one read or commit that is under way, if there is one.
    std::deque<Call> waiting_;  ///< Calls not yet served, at most one for each connection.
    std::map<RoomCode, Pairing> results_;
    Followers followers_;
    Announcer announcer_{world_.context, code_, scoreboard_, followers_};
    OrderSender orders_{world_.context, world_.rooms};
    ScoreSaver score_saver_{world_.context};
    std::optional<RoundGate> gate_;  ///< Set while a round of a Swiss is due but is not drawn yet.
    Instant ends_;                   ///< When a running arena ends, in room time.
    Instant stored_at_;
    Instant used_at_;
    Instant next_try_;
    Instant next_draw_;
    Instant next_push_;
    bool changed_ = false;         ///< The standings have changed since they were last pushed.
    bool lacks_capacity_ = false;  ///< Matches are due, but the server has too many rooms or too little disk.
};

}  // namespace marienbad::core
