// How a tournament moves on when nobody asks for anything: its start, its results, its rounds and its end. These
// functions only work out the next change. TournamentRunner stores it.
#pragma once

#include <map>
#include <span>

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

/// Adds the results that are not counted yet to `change`, and pauses any entrant who missed their match. If nobody came
/// to a whole round of a Swiss, that round is to be drawn again.
void count_results(TournamentChange& change, const Scoreboard& scoreboard, const std::map<RoomCode, Pairing>& results,
                   Instant now);
/// Pauses the entrants who are not in a match, and have been away since `since` or longer.
void pause_absent(TournamentChange& change, const Scoreboard& scoreboard, Instant since);
/// Pauses the entrants who are away and are not among a round's `contenders`, so that no later round waits for them.
void pause_left_out(TournamentChange& change, const Scoreboard& scoreboard, const std::vector<Contender>& contenders);
/// Ends the pause of the entrants who were paused for being away, and are back.
void resume_returned(TournamentChange& change, const Scoreboard& scoreboard);
/// Adds the pairings and the byes of a draw to `change`, and returns their rooms.
[[nodiscard]] std::vector<Room> open_pairings(TournamentChange& change, const Draw& draw, const Scoreboard& scoreboard,
                                              const std::vector<Contender>& contenders, std::span<const RoomCode> codes,
                                              game::Random& random);

}  // namespace marienbad::core
