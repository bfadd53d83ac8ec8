#pragma once

#include <bitset>

#include "tests/support/observed_disk.hpp"

namespace marienbad::test {

/// Statistics, summed over all runs so far.
struct Tally {
    std::uint64_t games = 0;
    std::uint64_t played_out = 0;  ///< Games that were played to the last item.
    std::uint64_t pairings = 0;    ///< Tournament pairings.
    std::uint64_t faults = 0;      ///< Crashes of a single server, or faults injected into a cluster.
    std::uint64_t failed_commits = 0;
    std::uint64_t inboxes_checked = 0;  ///< How often a client's inbox was compared with the store.
    /// The kinds of request that have succeeded.
    std::bitset<boost::variant2::variant_size_v<protocol::Request>> served;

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
