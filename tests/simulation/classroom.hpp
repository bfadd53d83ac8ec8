#pragma once

#include <array>
#include <optional>

#include "tests/simulation/consistency_checker.hpp"
#include "tests/simulation/tally.hpp"
#include "tests/support/rig.hpp"

namespace marienbad::test {

/// A class of 30 plays one Swiss. Their phones sleep at random, the wifi drops for all of them at once, and the server
/// restarts. The Swiss must still play every round.
class Classroom {
public:
    Classroom(std::uint64_t seed, Tally& tally);

    /// Adds to the tally. Throws std::logic_error at the first check that fails.
    void run();

private:
    struct Pupil {
        std::optional<core::ConnectionId> connection;
        std::string token;
        std::string id;
        std::optional<protocol::State> state;
        std::optional<core::Instant> wakes_at;  ///< Set while the phone is asleep.
        core::Instant slept_at;
        core::Instant awake_since;
        bool is_idle = false;  ///< The pupil is paused for not playing, and has yet to press Play on.
    };

    void receive(core::ConnectionId to, const protocol::Message& message);
    void open_swiss();
    void connect(Pupil& pupil);
    void disconnect(Pupil& pupil);
    void put_to_sleep(Pupil& pupil, core::Millis duration);
    void disturb_everyone();
    void act(Pupil& pupil);
    void send(const Pupil& pupil, protocol::Request request);
    void check_draw(const core::TournamentChange& change);
    void check_result() const;
    [[nodiscard]] const core::StoredTournament& swiss() const { return disk_.tournaments.begin()->second; }

    game::Random random_;
    Tally& tally_;
    ObservedDisk disk_;
    ConsistencyChecker checker_;
    std::array<Pupil, 30> pupils_;
    Pupil absentee_;  ///< Enters, and is never seen again.
    protocol::request::InTournament code_;
    protocol::Welcome last_welcome_;
    Rig rig_;
};

}  // namespace marienbad::test
