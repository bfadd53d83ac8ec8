// How a tournament moves on when nobody asks for anything: its start, its results, its rounds and its end. These
// functions only work out the next change. TournamentRunner stores it.
#pragma once

#include <map>

#include "server/core/tournament/draw.hpp"
#include "server/model/room.hpp"

namespace marienbad::core {

[[nodiscard]] bool can_start(const Tournament& tournament, const Scoreboard& scoreboard);
/// When a tournament that has not started is cancelled.
[[nodiscard]] WallTime abandoned_at(const Tournament& tournament, const Scoreboard& scoreboard);
/// Whether pairing has ended: the tournament was stopped, its time is up, or its last round has been drawn.
[[nodiscard]] bool is_out_of_time(const Tournament& tournament);
/// The tournament after any start or end that is due.
[[nodiscard]] Tournament next_phase(Tournament tournament, const Scoreboard& scoreboard, WallTime now);

/// Adds the results that are not counted yet to `change`, and withdraws any entrant who missed their match.
void count_results(TournamentChange& change, const Scoreboard& scoreboard, const std::map<RoomCode, Pairing>& results);

/// Adds the pairings and the bye of a draw to `change`, and returns their rooms.
[[nodiscard]] std::vector<Room> open_pairings(TournamentChange& change, const Draw& draw, const Scoreboard& scoreboard,
                                              const std::vector<Contender>& contenders,
                                              const std::vector<RoomCode>& codes, game::Random& random);

}  // namespace marienbad::core
