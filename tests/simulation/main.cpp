// simulate GAMES [FIRST_SEED]: runs one seeded world after another until that many games have ended.

#include <chrono>
#include <cstdlib>
#include <iostream>

#include "tests/simulation/world.hpp"

int main(int argc, char** argv) {
    const std::uint64_t games = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : 10'000;
    const std::uint64_t first_seed = argc > 2 ? std::strtoull(argv[2], nullptr, 10) : 1;
    const auto began = std::chrono::steady_clock::now();
    marienbad::test::World::Tally tally;
    std::uint64_t seed = first_seed;
    try {
        for (; tally.games < games && seed - first_seed <= games; ++seed) {
            marienbad::test::World(seed).run(tally);
        }
    } catch (const std::exception& broken) {
        std::cout << "seed " << seed << ": " << broken.what() << "\nTo replay it: simulate 1 " << seed << '\n';
        return EXIT_FAILURE;
    }
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
    std::cout << tally.games << " games (" << tally.played_out << " to the last item) from " << seed - first_seed
              << " seeds, with " << tally.crashes << " crashes and " << tally.failed_commits << " failed commits, in "
              << took.count() << " s\n";
    return tally.games >= games ? EXIT_SUCCESS : EXIT_FAILURE;
}
