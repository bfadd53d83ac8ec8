#pragma once

#include <optional>

#include "tests/support/observed_disk.hpp"

namespace marienbad::test {

/// Holds each step of every tournament against the rules, before it is stored.
class Arbiter {
public:
    /// An arena may lose at most `longest_step` between two writes, if time passes smoothly in this world.
    Arbiter(ObservedDisk& disk, std::optional<core::Millis> longest_step);

    void check_shown(const protocol::Standings& standings) const;
    /// For when all is over: each that started has finished, with every match counted.
    void check_finished() const;
    [[nodiscard]] std::size_t pairings() const;

private:
    void check_change(const core::StoredTournament& before, const core::TournamentChange& change) const;
    void check_counted(const core::Pairing& pairing, const core::TournamentChange& change) const;

    ObservedDisk& disk_;
    std::optional<core::Millis> longest_step_;
};

}  // namespace marienbad::test
