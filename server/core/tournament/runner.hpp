#pragma once

#include <deque>
#include <map>
#include <memory>
#include <set>

#include "server/core/room/opener.hpp"
#include "server/core/tournament/requests.hpp"

namespace marienbad::core {

/// Runs one tournament. Like a room it takes one change at a time, and shows nothing before it is stored.
///
/// It never hears from its rooms. Each stores its result with its last game, and the runner finds it there and marks
/// it counted. So a result counts once, whichever node dies.
class TournamentRunner {
public:
    struct World {
        Context& context;
        OpenRooms& rooms;
        Opener& opener;
        const Identities& identities;
    };

    /// It reads the tournament from the store at its first `advance`.
    TournamentRunner(World world, RoomCode code) : world_(world), code_(code) {}

    void call(Call call);
    void subscribe(const Subscription& subscription);
    void unsubscribe(ConnectionId connection);
    void repeat();
    /// Renames an entrant, and stops the tournament if its organiser has been banned.
    void update(const Credentials& credentials);
    /// A result from the store, which may have been counted since it was read.
    void take_result(const Pairing& decided) { results_[decided.room.value()] = decided; }
    /// Answers all the calls that are waiting with this error.
    void refuse_waiting(const protocol::Error& error);

    void advance();
    /// In room time.
    [[nodiscard]] Instant next_deadline() const;
    /// It has no more to do, and nobody is looking.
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
    Task<> commit(TournamentChange change, std::vector<PendingReply> pending, NewRooms rooms);
    void apply(const TournamentChange& change, const NewRooms& rooms);
    void invite(PlayerId player) const;
    void push();

    World world_;
    RoomCode code_;
    std::optional<Tournament> tournament_;  ///< Empty until it is read, or if there is none.
    Scoreboard scoreboard_;
    bool missing_ = false;
    bool organiser_banned_ = false;
    Tasks work_;                ///< The one read or commit that is under way, if there is one.
    std::deque<Call> waiting_;  ///< At most one for each connection.
    std::map<RoomCode, Pairing> results_;
    std::map<ConnectionId, PlayerId> followers_;
    std::set<std::pair<PlayerId, ConnectionId>> players_;  ///< The followers who are taken to their games.

    Instant ends_;  ///< Of an arena that is running.
    Instant stored_at_;
    Instant used_at_;
    Instant next_try_;
    Instant next_draw_;
    Instant next_push_;
    bool changed_ = false;  ///< Since the standings were pushed.
};

}  // namespace marienbad::core
