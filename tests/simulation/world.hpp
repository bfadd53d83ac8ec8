#pragma once

#include "tests/simulation/population.hpp"

namespace marienbad::test {

/// One seeded run of a single server, whose disk fails and which crashes.
class World {
public:
    World(std::uint64_t seed, Tally& tally);
    /// Adds to the tally. Throws std::logic_error at the first broken promise.
    void run();

private:
    void step();
    void check_bots_move();
    void wind_down();

    game::Random random_;
    Tally& tally_;
    MemoryDisk disk_;
    Witness witness_;
    Rig rig_;
    Population population_;
};

}  // namespace marienbad::test
