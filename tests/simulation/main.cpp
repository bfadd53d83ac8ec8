// simulate [--cluster|--table|--class] GAMES [FIRST_SEED]: runs one seeded world after another until that many games
// have ended.

#include <chrono>
#include <cstdlib>
#include <iostream>
#include <span>

#include <spdlog/spdlog.h>

#include "tests/simulation/classroom.hpp"
#include "tests/simulation/cluster_world.hpp"
#include "tests/simulation/table_month.hpp"
#include "tests/simulation/world.hpp"

int main(int argc, char** argv) {
    using namespace marienbad::test;
    const std::string mode = argc > 1 && std::string_view(argv[1]).starts_with("--") ? argv[1] : "";
    const bool cluster = mode == "--cluster";
    const auto numbers = std::span(argv, static_cast<std::size_t>(argc)).subspan(mode.empty() ? 1 : 2);
    const std::uint64_t games = !numbers.empty() ? std::strtoull(numbers[0], nullptr, 10) : 10'000;
    const std::uint64_t first_seed = numbers.size() > 1 ? std::strtoull(numbers[1], nullptr, 10) : 1;
    const auto began = std::chrono::steady_clock::now();
    Tally tally;
    std::uint64_t seed = first_seed;
    try {
        spdlog::set_level(spdlog::level::off);
        for (; tally.games < games && seed - first_seed <= games; ++seed) {
            if (cluster) {
                ClusterWorld(seed, tally).run();
            } else if (mode == "--table") {
                TableMonth(seed, tally).run();
            } else if (mode == "--class") {
                Classroom(seed, tally).run();
            } else {
                World(seed, tally).run();
            }
        }
    } catch (const std::exception& broken) {
        std::cout << "seed " << seed << ": " << broken.what() << "\nTo replay it: simulate " << mode << " 1 " << seed
                  << '\n';
        return EXIT_FAILURE;
    }
    const std::size_t tables = marienbad::store::all_layouts().size() - 1;  // The core never writes `server_keys`.
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
    std::cout << tally.games << " games (" << tally.played_out << " to the last item) and " << tally.pairings
              << " pairings from " << seed - first_seed << " seeds, with " << tally.faults
              << (cluster ? " node faults" : " crashes") << " and " << tally.failed_commits << " failed commits, in "
              << took.count() << " s; " << tally.served.count() << " of " << tally.served.size()
              << " kinds of request were served, and " << tally.tables_written.size() << " of " << tables
              << " tables were written; " << tally.inboxes_checked << " inboxes were checked\n";
    constexpr std::uint64_t enough_to_reach_everything = 10'000;
    const bool reached_everything =
        tally.served.all() && tally.tables_written.size() == tables && tally.inboxes_checked > games;
    const bool must_reach_everything = (cluster || mode.empty()) && games >= enough_to_reach_everything;
    return tally.games >= games && (reached_everything || !must_reach_everything) ? EXIT_SUCCESS : EXIT_FAILURE;
}
