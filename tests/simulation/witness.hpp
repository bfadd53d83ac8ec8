#pragma once

#include <map>
#include <set>
#include <tuple>

#include "tests/simulation/arbiter.hpp"
#include "tests/support/observed_disk.hpp"

namespace marienbad::test {

/// Sees all that any client is shown and all that reaches the disk, and holds the two against each other.
class Witness {
public:
    /// Told of each loss on time or by absence, before it is stored.
    using OnLoss = std::function<void(const core::Room& after, core::PlayerId loser)>;

    /// `in_step`: there is one server, so all clients are shown each state at once.
    Witness(ObservedDisk& disk, bool in_step, OnLoss on_loss);

    /// A player has decided on a move, for one ply of one game.
    void note_intent(const protocol::request::Move& move);
    void check_shown(const protocol::State& state);
    void check_acknowledged(const protocol::request::Move& move) const;
    void check_heard(const std::string& room, const protocol::ChatEntry& line) const;
    /// A move on the clock took `thought` by the server's time.
    void check_refund(const core::Room& before, const core::Room& after, core::Millis thought);
    /// A restart gives every player a new quota.
    void forget_refunds() { refunds_.clear(); }
    /// Everything ever shown is still there.
    void check_nothing_lost() const;
    /// For when all is over.
    void check_matches_rated_once() const;

    Arbiter arbiter;

private:
    /// The room, the game, the take-backs before it, the ply, and the move.
    using Ply = std::tuple<core::RoomCode, std::int64_t, std::int64_t, std::int64_t, std::int64_t, std::int64_t>;

    [[nodiscard]] static Ply ply_of(const protocol::request::Move& move);
    void check_change(const core::Room& before, const core::Room& after);
    static void check_table(const core::Room& before, const core::Room& after);
    void check_takeback(const core::Room& before, const core::Room& after);
    [[nodiscard]] const core::Room* stored_game(core::RoomCode code, std::int64_t game) const;
    [[nodiscard]] bool is_stored(const Ply& ply) const;

    ObservedDisk& disk_;
    bool in_step_;
    OnLoss on_loss_;
    std::map<core::RoomCode, protocol::State> latest_;
    std::set<Ply> intents_;
    std::set<Ply> shown_;  ///< This and the next do not count take-backs.
    std::set<Ply> taken_back_;
    std::map<core::RoomCode, core::PerSeat<std::pair<int, core::Millis>>> refunds_;  ///< Moves, and the sum.
};

}  // namespace marienbad::test
