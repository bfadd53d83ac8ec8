#include "server/store/table_records.hpp"

#include "server/store/players.hpp"

namespace marienbad::store {

std::vector<RoomCode> tables_with_side_results(Database& database, std::size_t most) {
    return select<RoomCode>(database, "SELECT DISTINCT room FROM side_results JOIN rooms ON code = room LIMIT $1",
                            most);
}

std::vector<row::SideResult> side_results(Database& database, RoomCode table, std::size_t most) {
    return select<row::SideResult>(
        database, "SELECT side_results.* FROM side_results WHERE room = $1 ORDER BY serial LIMIT $2", table, most);
}

std::vector<std::pair<Player, int>> table_winners(Database& database, RoomCode table, std::size_t most) {
    constexpr std::string_view sql = R"(SELECT players.*, w.wins FROM table_winners w JOIN players ON id = w.player
        WHERE room = $1 AND NOT EXISTS (SELECT 1 FROM sanctions s WHERE s.player = w.player AND kind = 'ban')
        ORDER BY last_won DESC LIMIT $2)";
    std::vector<std::pair<Player, int>> winners;
    for (const auto& [player, wins] : select<row::Player, int>(database, sql, table, most)) {
        winners.emplace_back(player_from(player), wins);
    }
    return winners;
}

void delete_side_result(Database& database, std::int64_t serial) {
    database.run("DELETE FROM side_results WHERE serial = $1", serial);
}

void add_table_win(Database& database, RoomCode table, PlayerId winner, WallTime at) {
    database.run(R"(INSERT INTO table_winners (room, player, wins, last_won) SELECT $1, id, 1, $3 FROM players
        WHERE id = $2 ON CONFLICT (room, player)
        DO UPDATE SET wins = table_winners.wins + 1, last_won = excluded.last_won)",
                 table, winner, at);
}

void delete_table_records(Database& database, RoomCode table) {
    database.run("DELETE FROM table_winners WHERE room = $1", table);
    database.run("DELETE FROM side_results WHERE room = $1", table);
}

void prune_side_results(Database& database) {
    database.run("DELETE FROM side_results WHERE NOT EXISTS (SELECT 1 FROM rooms WHERE code = room)");
}

}  // namespace marienbad::store
