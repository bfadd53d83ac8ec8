#pragma once

#include <optional>

#include "tests/support/observed_disk.hpp"

namespace marienbad::test {

/// Checks each step of every tournament against the rules, before the step is stored.
class TournamentChecker {
public:
    /// If `longest_step` is set, an arena's remaining time may fall by at most that much between two writes.
    TournamentChecker(ObservedDisk& disk, std::optional<core::Millis> longest_step);

    void check_shown(const protocol::Standings& standings) const;
    /// Call this at the end of a run. Every tournament that started must have finished, with every match counted.
    void check_finished() const;
    [[nodiscard]] std::size_t pairings() const;

private:
    void check_change(const core::StoredTournament& before, const core::TournamentChange& change) const;
    void check_counted(const core::Pairing& pairing, const core::TournamentChange& change) const;

    ObservedDisk& disk_;
    std::optional<core::Millis> longest_step_;
};

}  // namespace marienbad::test
