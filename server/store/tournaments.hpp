#pragma once

#include "server/model/room.hpp"
#include "server/store/tables.hpp"

namespace marienbad::store {

/// When SavedScores will do in place of the pairings. An unfinished tournament cannot be run without its pairings.
enum class UseScores : std::uint8_t { never, if_finished, always };

[[nodiscard]] std::optional<StoredTournament> tournament(Database& database, RoomCode code,
                                                         UseScores use = UseScores::never);
/// Counts one organiser's, or everybody's.
[[nodiscard]] std::size_t count_unfinished_tournaments(Database& database, std::optional<PlayerId> organiser = {});
[[nodiscard]] std::vector<row::Tournament> unfinished_tournaments(Database& database);
/// The public tournaments and the player's own: unfinished ones first, and then the newest.
[[nodiscard]] std::vector<row::Tournament> tournaments_for(Database& database, PlayerId id, std::size_t most);
/// The unfinished tournaments that the player has entered, each with whether they are paused.
[[nodiscard]] std::vector<std::tuple<row::Tournament, bool>> tournaments_entered(Database& database, PlayerId id,
                                                                                 std::size_t most);
[[nodiscard]] std::size_t count_entrants(Database& database, RoomCode tournament);
[[nodiscard]] std::optional<RoomCode> latest_pairing_room(Database& database, RoomCode tournament);
[[nodiscard]] std::optional<row::Pairing> pairing_in(Database& database, RoomCode room);
/// The decided pairings that their tournament has not counted yet, each with that tournament's code.
[[nodiscard]] std::vector<std::pair<RoomCode, Pairing>> uncounted_results(Database& database, std::size_t most);

void change_tournament(Database& database, const TournamentChange& change);
void save_scores(Database& database, RoomCode tournament, const SavedScores& saved);
/// Deletes the tournaments that finished with no entrant, and were opened before `before`.
void prune_tournaments(Database& database, WallTime before);
/// Stores a pairing's result, and counts the mistakes in its games, which must be stored already. Does nothing if the
/// pairing is already decided.
void decide_pairing(Database& database, const Pairing& decided);
/// Adds the mistakes in a finished game to its pairing, if that is decided.
void count_mistakes(Database& database, const Room& game);

}  // namespace marienbad::store
