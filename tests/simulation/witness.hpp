#pragma once

#include <map>
#include <set>
#include <tuple>

#include "tests/support/memory_disk.hpp"

namespace marienbad::test {

/// Sees all that any client is shown and all that reaches the disk, and holds the two against each other.
class Witness {
public:
    /// Told of each loss on time or by absence, before it is stored.
    using OnLoss = std::function<void(const core::Room& after, core::PlayerId loser)>;

    /// `in_step`: there is one server, so all clients are shown each state at once.
    Witness(MemoryDisk& disk, bool in_step, OnLoss on_loss);

    /// A player has decided on a move, for one ply of one game.
    void note_intent(const protocol::request::Move& move);
    void check_shown(const protocol::State& state);
    void check_acknowledged(const protocol::request::Move& move) const;
    /// Everything ever shown is still there.
    void check_nothing_lost() const;
    /// For when all is over.
    void check_matches_rated_once() const;

private:
    using Ply = std::tuple<core::RoomCode, std::int64_t, std::int64_t, std::int64_t, std::int64_t>;

    void check_change(const core::Room& before, const core::Room& after) const;
    [[nodiscard]] const core::Room* stored_game(core::RoomCode code, std::int64_t game) const;
    [[nodiscard]] bool is_stored(const Ply& ply) const;

    MemoryDisk& disk_;
    bool in_step_;
    OnLoss on_loss_;
    std::map<core::RoomCode, protocol::State> latest_;
    std::set<Ply> intents_;
    std::set<Ply> shown_;
};

}  // namespace marienbad::test
