#pragma once

#include <bitset>

#include "tests/support/observed_disk.hpp"

namespace marienbad::test {

/// What the runs so far have been through.
struct Tally {
    std::uint64_t games = 0;
    std::uint64_t played_out = 0;  ///< To the last item.
    std::uint64_t pairings = 0;    ///< Of tournaments.
    std::uint64_t faults = 0;      ///< Crashes of a single server, or anything that befalls a node.
    std::uint64_t failed_commits = 0;
    std::bitset<boost::variant2::variant_size_v<protocol::Request>>
        served;  ///< The kinds of request that have succeeded.

    std::set<std::string> tables_written;

    void count_games(const ObservedDisk& disk) {
        tables_written.insert(disk.tables_written.begin(), disk.tables_written.end());
        for (const auto& [key, room] : disk.games) {
            ++games;
            played_out += room->result.value().reason == core::EndReason::last_item ? 1U : 0U;
        }
    }
};

}  // namespace marienbad::test
