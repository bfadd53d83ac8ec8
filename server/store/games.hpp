// Finished games. A game that cannot be unpacked is left out of what is returned.
#pragma once

#include <limits>

#include "server/model/history.hpp"
#include "server/store/room_format.hpp"
#include "server/store/tables.hpp"

namespace marienbad::store {

/// The value of `before` that asks for the first page.
inline constexpr std::int64_t newest = std::numeric_limits<std::int64_t>::max();

/// A player's games with a serial below `before`, newest first.
[[nodiscard]] std::vector<PastGame> games_of(Database& database, PlayerId id, std::int64_t before, std::size_t most);
/// The same for a room or a tournament. A table's side games are among its games.
[[nodiscard]] std::vector<PastGame> games_under(Database& database, RoomCode code, std::int64_t before,
                                                std::size_t most);
/// The same for one entrant's games in a tournament.
[[nodiscard]] std::vector<PastGame> games_of_entrant(Database& database, RoomCode tournament, PlayerId id,
                                                     std::int64_t before, std::size_t most);
/// The same for all public rooms. It looks no further back than `public_horizon`.
[[nodiscard]] std::vector<PastGame> public_games(Database& database, std::int64_t before, std::size_t most);
/// The serial of the thousandth public game below `before`, or 0 if there are fewer. A hidden tournament may have very
/// many games, and one page must not have to pass over them all.
[[nodiscard]] std::int64_t public_horizon(Database& database, std::int64_t before);
[[nodiscard]] std::optional<PastGame> past_game(Database& database, RoomCode code, std::int64_t number);
/// Gives a tournament's game the names that its organiser has given its players. `past_game` does this, and the lists
/// do not. The names are not stored with the game, so that deleting a player erases theirs.
void read_aliases(Database& database, Room& game);
/// The games of a match, with the ids of their players but not their names.
[[nodiscard]] std::vector<StoredRoom> packed_games_in(Database& database, RoomCode match);
/// The number of the last finished game with this code, or 0.
[[nodiscard]] int last_game_in(Database& database, RoomCode code);
[[nodiscard]] int wins_against(Database& database, PlayerId winner, PlayerId loser);

void add_game(Database& database, Room game, WallTime finished);
/// Adds a game to the head-to-head record of its players. Games with a bot or without a winner do not count.
void count_rivalry(Database& database, const Room& game);

/// Calls `each` for every row of the table "rooms" or "games", with the players' ids but not their names. It reads only
/// the columns that every schema version has.
void scan(Database& database, const std::string& table, const std::function<void(const StoredRoom&)>& each);

}  // namespace marienbad::store
