#pragma once

#include <map>
#include <vector>

#include "server/model/containers.hpp"
#include "server/model/tournament.hpp"

namespace marienbad::core {

/// A tournament's entrants with their points and ranking. It is computed from the entrants and pairings. One that
/// is made from SavedScores does not know who has met whom, and is only for showing.
class Scoreboard {
public:
    struct Row : Entrant, Score {
        std::vector<std::size_t> opponents{};  ///< Past opponents' numbers, oldest first.
        std::optional<RoomCode> room{};        ///< The room of the entrant's pairing, until its result is counted.
        Instant free_since = Instant::min();
        bool away = false;  ///< The entrant is not connected to the tournament.
        Instant away_changed{};
        bool paused_since_draw = false;
        std::uint32_t ip_hash = 0;  ///< Where the entrant last was, to charge them for their pairings.
        int earlier_bye_round = 0;  ///< What `bye_round` goes back to if the last bye is cancelled.

        [[nodiscard]] bool has_left() const {
            return removed || player.deleted || (withdrawn && pause == Pause::chosen);
        }
        [[nodiscard]] bool is_active() const { return !withdrawn && !has_left(); }
        /// The entrant as the standings name them.
        [[nodiscard]] protocol::Person person() const;
    };

    Scoreboard() = default;
    Scoreboard(const StoredTournament& stored, Instant now);

    void apply(const TournamentChange& change, Instant now);
    /// Returns whether the player is an entrant.
    bool rename(const Player& player);
    /// Does nothing unless the player is an entrant and the hash is known.
    void set_ip_hash(PlayerId player, std::uint32_t ip_hash);
    /// Returns whether anything has changed.
    bool set_away(PlayerId player, bool away, Instant now);

    [[nodiscard]] const Row* find(PlayerId player) const;
    /// An entrant's "number" is their index in this list.
    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    /// The numbers of all but removed entrants, best first: by points, opponents' points, then least time used.
    [[nodiscard]] const std::vector<std::size_t>& ranking() const;
    [[nodiscard]] protocol::Placing placing(std::size_t place, const Tournament& tournament) const;
    [[nodiscard]] std::optional<protocol::Placing> placing_of(PlayerId player, const Tournament& tournament) const;
    [[nodiscard]] std::size_t size() const { return rows_.size() - removed_; }
    [[nodiscard]] std::size_t active() const;
    /// How many of the active entrants are not away.
    [[nodiscard]] std::size_t present() const;
    [[nodiscard]] const std::map<RoomCode, Pairing>& under_way() const { return under_way_; }
    /// The last round in which somebody has come to a pairing that is counted.
    [[nodiscard]] int last_round_played() const { return last_round_played_; }
    [[nodiscard]] Instant last_result() const { return last_result_; }

private:
    void set(const Entrant& entrant);
    void open(const Pairing& pairing);
    /// Counts a result, without noting that its players have met.
    void count(const Pairing& pairing, Instant now);
    void note_opponents(const Pairing& pairing);
    void add_points(Row& row, int points);
    void cancel_byes(int round);

    std::vector<Row> rows_;
    HashMap<PlayerId, std::size_t> numbers_;
    std::size_t removed_ = 0;
    std::map<RoomCode, Pairing> under_way_;
    int last_round_played_ = 0;
    Instant last_result_ = Instant::min();
    mutable std::optional<std::vector<std::size_t>> ranking_;  ///< A cache for `ranking()`.
    mutable std::vector<std::size_t> places_;  ///< For each entrant's number, their place in `ranking_`.
    mutable std::vector<int> shared_ranks_;    ///< For each place of `ranking_`, its `Placing::shared_rank`.
};

[[nodiscard]] protocol::TournamentSummary summary_of(const Tournament& tournament, std::size_t entrants);
/// A page of the standings, with up to `most` entrants starting at place `first`.
[[nodiscard]] protocol::Standings standings_of(const Tournament& tournament, const Scoreboard& scoreboard,
                                               std::size_t first, std::size_t most, WallTime now);

}  // namespace marienbad::core
