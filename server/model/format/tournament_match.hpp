#pragma once

#include "server/model/format/match.hpp"

namespace marienbad::model {

/// A tournament's match. Its result is stored in the same commit as its last game, for the tournament to count. A
/// player who never turns up forfeits the points, although a game that they never saw is aborted and not lost.
struct TournamentMatch : Match {
    RoomCode tournament;
    bool rated = false;
    PerSeat<Millis> used;  ///< The clock time that each player has used in the match's finished games.
    PerSeat<bool> absent;
    PerSeat<std::string> aliases{};  ///< The names that the organiser has given the players, if any.
    bool ended_by_organiser = false;
    std::optional<Seat> forfeiter{};  ///< See Ruling.

    [[nodiscard]] static Room open(const Tournament& tournament, const PerSeat<Entrant>& entrants,
                                   game::Random& random);

    void plan_playing(const LiveRoom& live, const Periods& periods, Plan& plan) const override;

    [[nodiscard]] Millis first_move_time(const Room& room, const Periods& periods) const override;
    [[nodiscard]] bool is_rated() const override { return rated; }
    [[nodiscard]] std::optional<RoomCode> parent(const Room& /*room*/) const override { return tournament; }
    /// Whether the match was called off in its first game because a player did not turn up.
    [[nodiscard]] bool is_forfeited(const Room& room) const;
    void note_absence(Room& room, Seat seat) const override;
    void count_game(Room& room) const override;
    [[nodiscard]] Settlement settle(const Room& room) const override;
    void describe(const Room& room, protocol::State& state) const override;

    bool operator==(const TournamentMatch&) const = default;
};

}  // namespace marienbad::model
