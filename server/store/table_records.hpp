// What is stored beside a standing table: the roll of its winners, and side games' results that it has yet to count.
#pragma once

#include "server/store/tables.hpp"

namespace marienbad::store {

[[nodiscard]] std::vector<RoomCode> tables_with_side_results(Database& database, std::size_t most);
/// The oldest first.
[[nodiscard]] std::vector<row::SideResult> side_results(Database& database, RoomCode table, std::size_t most);
/// The latest to win is first. Players whom the operator has banned are left out.
[[nodiscard]] std::vector<std::pair<Player, int>> table_winners(Database& database, RoomCode table, std::size_t most);

void delete_side_result(Database& database, std::int64_t serial);
/// Does nothing if the player has been deleted.
void add_table_win(Database& database, RoomCode table, PlayerId winner, WallTime at);
void delete_table_records(Database& database, RoomCode table);
/// Deletes the results of side games that ended after their table had closed.
void prune_side_results(Database& database);

}  // namespace marienbad::store
