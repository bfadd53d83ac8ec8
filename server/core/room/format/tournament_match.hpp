#pragma once

#include "server/core/room/format/match.hpp"

namespace marienbad::core {

struct Tournament;

/// A tournament's match. Its result goes into the same commit as its last game, for the tournament to count.
/// A player who never comes forfeits its points, though a game that they never saw is aborted and not lost.
struct TournamentMatch : Match {
    RoomCode tournament;
    bool rated = false;
    PerSeat<Millis> used;  ///< In its finished games.
    PerSeat<bool> absent;

    [[nodiscard]] static Room open(const Tournament& tournament, const PerSeat<Player>& players, game::Random& random);

    static void plan_playing(const LiveRoom& live, const Periods& periods, Earliest& earliest);

    [[nodiscard]] bool is_rated() const { return rated; }
    /// Whether it was called off in its first game because somebody did not come.
    [[nodiscard]] bool is_forfeited(const Room& room) const;
    static void note_absence(Room& room, Seat seat);
    static void count_game(Room& room);
    void settle(const Room& room, WallTime now, Records& records) const;
    void describe(const Room& room, protocol::State& state) const;

    bool operator==(const TournamentMatch&) const = default;
};

}  // namespace marienbad::core
