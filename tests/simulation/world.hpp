#pragma once

#include "tests/simulation/population.hpp"

namespace marienbad::test {

/// One seeded run of a single server, with random crashes and disk failures.
class World {
public:
    World(std::uint64_t seed, Tally& tally);
    /// Adds to the tally. Throws std::logic_error at the first check that fails.
    void run();

private:
    core::ConnectionId connect();
    void watch_clocks();
    void step();
    void check_bots_move();
    void check_inboxes();
    void wind_down();

    game::Random random_;
    Tally& tally_;
    ObservedDisk disk_;
    ConsistencyChecker checker_;
    Rig rig_;
    Population population_;
    std::uint64_t checked_at_ = 0;  ///< Changes with each write, and with the number of inboxes that are followed.
    /// For each move on its way to the disk: the room before it, and how long it took.
    std::map<ObservedDisk::Stored, std::pair<ObservedDisk::Stored, core::Millis>> think_times_;
};

}  // namespace marienbad::test
