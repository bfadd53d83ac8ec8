#pragma once

#include <vector>

#include "server/model/containers.hpp"
#include "server/model/tournament.hpp"

namespace marienbad::core {

/// A tournament's entrants with their points and ranking. It is not stored, but computed from entrants and pairings.
class Scoreboard {
public:
    struct Row : Entrant {
        int points = 0;
        int played = 0;
        int byes = 0;
        Millis used{};
        std::vector<std::size_t> opponents{};  ///< Past opponents' numbers, oldest first.
        std::optional<RoomCode> room{};        ///< The room of the entrant's pairing, until its result is counted.
        Instant free_since = Instant::min();

        [[nodiscard]] bool is_active() const { return !withdrawn && !removed && !player.deleted; }
    };

    Scoreboard() = default;
    Scoreboard(const StoredTournament& stored, Instant now);

    void apply(const TournamentChange& change, Instant now);
    /// Returns whether the player is an entrant.
    bool rename(const Player& player);

    [[nodiscard]] const Row* find(PlayerId player) const;
    /// An entrant's "number" is their index in this list.
    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    /// The numbers of all but removed entrants, best first: by points, opponents' points, then least time used.
    [[nodiscard]] const std::vector<std::size_t>& ranking() const;
    [[nodiscard]] protocol::Placing placing(std::size_t place) const;
    [[nodiscard]] std::optional<protocol::Placing> placing_of(PlayerId player) const;
    [[nodiscard]] std::size_t size() const { return rows_.size() - removed_; }
    [[nodiscard]] std::size_t active() const;
    [[nodiscard]] std::size_t under_way() const { return under_way_; }
    [[nodiscard]] Instant last_result() const { return last_result_; }

private:
    void set(const Entrant& entrant);
    void open(const Pairing& pairing);
    void count(const Pairing& pairing, Instant now);
    [[nodiscard]] int opponents_points(const Row& row) const;

    std::vector<Row> rows_;
    HashMap<PlayerId, std::size_t> numbers_;
    std::size_t removed_ = 0;
    std::size_t under_way_ = 0;
    Instant last_result_ = Instant::min();
    mutable std::optional<std::vector<std::size_t>> ranking_;  ///< A cache for `ranking()`.
};

[[nodiscard]] protocol::TournamentSummary summary_of(const Tournament& tournament, std::size_t entrants);
/// A page of the standings, with up to `most` entrants starting at place `first`.
[[nodiscard]] protocol::Standings standings_of(const Tournament& tournament, const Scoreboard& scoreboard,
                                               std::size_t first, std::size_t most, WallTime now);

}  // namespace marienbad::core
