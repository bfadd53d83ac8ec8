#pragma once

#include <vector>

#include "server/model/containers.hpp"
#include "server/model/tournament.hpp"

namespace marienbad::core {

/// A tournament's entrants, with all that follows from its pairings. Nothing here is stored as such.
class Scoreboard {
public:
    struct Row : Entrant {
        int points = 0;
        int played = 0;
        int byes = 0;
        Millis used{};
        std::vector<std::size_t> opponents{};  ///< Their numbers, the latest last.
        std::optional<RoomCode> room{};        ///< Of the pairing that is not counted yet.
        Instant free_since = Instant::min();

        [[nodiscard]] bool is_active() const { return !withdrawn && !removed && !player.deleted; }
    };

    Scoreboard() = default;
    Scoreboard(const StoredTournament& stored, Instant now);

    void apply(const TournamentChange& change, Instant now);
    /// Says whether they are an entrant.
    bool rename(const Player& player);

    [[nodiscard]] const Row* find(PlayerId player) const;
    /// An entrant's number is their place here.
    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    /// The numbers of all who have not been removed: by points, then opponents' points, then less time used.
    [[nodiscard]] const std::vector<std::size_t>& ranking() const;
    /// Of the entrant at this place in the ranking.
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
    mutable std::optional<std::vector<std::size_t>> ranking_;  ///< Worked out when it is needed.
};

[[nodiscard]] protocol::TournamentSummary summary_of(const Tournament& tournament, std::size_t entrants);
/// With up to `most` entrants from place `first` on.
[[nodiscard]] protocol::Standings standings_of(const Tournament& tournament, const Scoreboard& scoreboard,
                                               std::size_t first, std::size_t most, WallTime now);

}  // namespace marienbad::core
