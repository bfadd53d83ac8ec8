#pragma once

#include <deque>
#include <map>
#include <memory>
#include <set>

#include "server/core/room/opener.hpp"
#include "server/core/tournament/draw.hpp"
#include "server/core/tournament/requests.hpp"

namespace marienbad::core {

/// Runs one tournament. Like a room it takes one change at a time, and shows nothing before it is stored.
///
/// It never hears from its rooms. Each stores its result with its last game, and the runner finds it there and marks
/// it counted. So a result counts once, whichever node dies.
class TournamentRunner : public std::enable_shared_from_this<TournamentRunner> {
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
    void rename(const Player& player);
    /// A result from the store, which may have been counted since it was read.
    void take_result(const Pairing& decided);
    /// Answers the calls that wait. What is on its way from the store is then ignored, once the runner has gone.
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
    void load();
    void serve_waiting();
    void answer(const PendingReply& pending);
    void store(TournamentChange change, std::vector<PendingReply> pending = {}, const NewRooms& rooms = {});
    /// An arena's time left is stored this often. A crash gives back what had passed since.
    static constexpr Millis arena_checkpoint{2000};
    /// A store that takes longer than this has stalled.
    static constexpr Millis usual_wait{500};
    void pause_during_stall();
    void apply(const TournamentChange& change, const NewRooms& rooms);
    void invite(PlayerId player) const;
    void push();

    // schedule.cpp
    void step();
    void count_results();
    [[nodiscard]] bool is_time_to_draw() const;
    void draw();
    void open_pairings(const std::vector<std::size_t>& numbers, const Draw& drawn, const std::vector<RoomCode>& codes);

    World world_;
    RoomCode code_;
    std::optional<Tournament> tournament_;  ///< Empty until it is read, or if there is none.
    Scoreboard scoreboard_;
    bool missing_ = false;
    bool busy_ = false;         ///< With the store.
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
