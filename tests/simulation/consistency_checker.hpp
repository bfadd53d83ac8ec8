#pragma once

#include <map>
#include <set>
#include <tuple>

#include "tests/simulation/inbox_checker.hpp"
#include "tests/simulation/tournament_checker.hpp"
#include "tests/support/observed_disk.hpp"

namespace marienbad::test {

/// Observes everything that is sent to clients and everything that is stored, and checks that the two agree.
class ConsistencyChecker {
public:
    /// Called for each loss on time or by absence, before it is stored.
    using OnLoss = std::function<void(const core::Room& after, core::PlayerId loser)>;

    /// Set `in_step` for a single server, where all clients are sent each state at the same time.
    ConsistencyChecker(ObservedDisk& disk, bool in_step, OnLoss on_loss);

    /// Records a move that a client is about to send, so that every stored move can be traced to one.
    void note_intent(const protocol::request::Move& move);
    void check_shown(const protocol::State& state);
    void check_acknowledged(const protocol::request::Move& move) const;
    void check_chat_stored(const std::string& room, const protocol::ChatEntry& message) const;
    /// Checks that the lag refunded for a timed move, which took `think_time` on the server, is within the quota.
    void check_refund(const core::Room& before, const core::Room& after, core::Millis think_time);
    /// Call this after a restart, which gives every player a new lag quota.
    void forget_refunds() { refunds_.clear(); }
    /// Checks that every move that a client has ever seen is still stored.
    void check_nothing_lost() const;
    /// Call this at the end of a run.
    void check_matches_rated_once() const;

    /// Declares that the server knows of every game that began before the disk's write number `write`.
    void note_settled(std::uint64_t write) { settled_ = write; }
    void note_join(core::PlayerId player, const std::string& room) { asked_to_join_.emplace(player, room); }

    TournamentChecker tournament_checker;
    InboxChecker inbox_checker;
    /// Called for the end of each game, before it is stored.
    std::function<void(const core::Room& game)> on_ending = [](const core::Room& /*game*/) {};

private:
    /// Identifies a move: the room, the game, the number of earlier take-backs, the ply, the row and the items taken.
    using Ply = std::tuple<core::RoomCode, std::int64_t, std::int64_t, std::int64_t, std::int64_t, std::int64_t>;

    [[nodiscard]] static Ply ply_of(const protocol::request::Move& move);
    void check_change(const core::Room& before, const core::Room& after);
    void note_start(const core::Room& room, bool by_server);
    static void check_table(const core::Room& before, const core::Room& after);
    void check_takeback(const core::Room& before, const core::Room& after);
    [[nodiscard]] const core::Room* stored_game(core::RoomCode code, std::int64_t game) const;
    [[nodiscard]] bool is_stored(const Ply& ply) const;

    ObservedDisk& disk_;
    bool in_step_;
    OnLoss on_loss_;
    std::map<core::RoomCode, protocol::State> latest_;
    std::map<core::RoomCode, std::uint64_t> began_at_;  ///< The write in which each room's latest game began.
    std::uint64_t settled_ = 0;
    /// Programs may play several timed games. One that is deleted during a draw no longer says that it is a program.
    std::set<core::PlayerId> programs_;
    std::set<std::pair<core::PlayerId, std::string>> asked_to_join_;
    std::set<Ply> intents_;
    std::set<Ply> shown_;  ///< In `shown_` and `taken_back_`, the number of take-backs is always 0.
    std::set<Ply> taken_back_;
    /// For each seat, the number of timed moves and the total lag refunded.
    std::map<core::RoomCode, core::PerSeat<std::pair<int, core::Millis>>> refunds_;
};

}  // namespace marienbad::test
