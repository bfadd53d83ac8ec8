#include "server/store/sql_reader.hpp"

#include <tuple>

#include "server/store/columns.hpp"
#include "server/store/room_format.hpp"

namespace marienbad::store {
namespace {

/// Selects what `read_room` and `read_game` expect from `rooms` or `games`, which the rest calls `t`.
std::string select_with_names(std::string_view table, std::string_view rest) {
    return "SELECT t.state, t.seat0, p0.name, t.seat1, p1.name" +
           std::string(table == "games" ? ", t.serial, t.finished" : "") + " FROM " + std::string(table) +
           " t LEFT JOIN players p0 ON p0.id = t.seat0 LEFT JOIN players p1 ON p1.id = t.seat1 " + std::string(rest);
}

core::Room read_room(const Row& row, bool hide_deleted_ids = false) {
    core::Room room = unpack(row.blob(0));
    for (const core::Seat seat : game::both_seats) {
        if (auto* person = std::get_if<core::Player>(&room.seats[seat])) {
            const int id = seat == core::Seat::first ? 1 : 3;
            const bool deleted = row.is_null(id + 1);
            person->id = static_cast<core::PlayerId>(deleted && hide_deleted_ids ? 0 : row.integer(id));
            person->name = deleted ? std::string(core::anonymous_name) : row.text(id + 1);
        }
    }
    return room;
}

core::PastGame read_game(const Row& row) {
    return {row.integer(5), read_room(row, true), core::WallTime{core::WallTime::duration{row.integer(6)}}};
}

std::string select_players(std::string_view rest) {
    return "SELECT id, name, wins, losses, rating, deviation, volatility, matches FROM " + std::string(rest);
}

core::PlayerStats read_player(const Row& row) {
    core::PlayerStats record{.player = {static_cast<core::PlayerId>(row.integer(0)), row.text(1)},
                             .wins = static_cast<int>(row.integer(2)),
                             .losses = static_cast<int>(row.integer(3))};
    if (!row.is_null(4)) {
        record.rating = {row.real(4), row.real(5), row.real(6)};
        record.matches = static_cast<int>(row.integer(7));
    }
    return record;
}

}  // namespace

std::optional<core::Player> SqlReader::player_by_token(const core::Digest& token) {
    std::optional<core::Player> found;
    database_.query("SELECT id, name FROM tokens JOIN players ON id = player WHERE hash = $1", {column(token)},
                    [&](const Row& row) {
                        found = core::Player{static_cast<core::PlayerId>(row.integer(0)), row.text(1)};
                    });
    return found;
}

std::optional<core::PlayerStats> SqlReader::player(core::PlayerId id) {
    static const std::string sql = select_players("players LEFT JOIN ratings ON player = id WHERE id = $1");
    std::optional<core::PlayerStats> found;
    database_.query(sql.c_str(), {column(id)}, [&](const Row& row) { found = read_player(row); });
    return found;
}

std::vector<core::Room> SqlReader::seats_of(core::PlayerId id, std::size_t most) {
    static const std::string sql = select_with_names("rooms", "WHERE t.seat0 = $1 OR t.seat1 = $1 LIMIT $2");
    std::vector<core::Room> rooms;
    database_.query(sql.c_str(), {column(id), column(most)}, [&](const Row& row) { rooms.push_back(read_room(row)); });
    return rooms;
}

bool SqlReader::code_taken(core::RoomCode code) {
    return database_.number(
               "SELECT 1 WHERE EXISTS (SELECT 1 FROM rooms WHERE code = $1)"
               " OR EXISTS (SELECT 1 FROM games WHERE code = $1)",
               {column(code)}) != 0;
}

std::vector<core::PastGame> SqlReader::games_of(core::PlayerId id, std::int64_t before, std::size_t most) {
    static const std::string sql = select_with_names("games",
                                                     "WHERE t.serial IN ("
                                                     " SELECT serial FROM (SELECT serial FROM games WHERE seat0 = $1 "
                                                     "AND serial < $2 ORDER BY serial DESC LIMIT $3) a"
                                                     " UNION ALL"
                                                     " SELECT serial FROM (SELECT serial FROM games WHERE seat1 = $1 "
                                                     "AND serial < $2 ORDER BY serial DESC LIMIT $3) b"
                                                     ") ORDER BY t.serial DESC LIMIT $3");
    std::vector<core::PastGame> games;
    database_.query(sql.c_str(), {column(id), before, column(most)},
                    [&](const Row& row) { games.push_back(read_game(row)); });
    return games;
}

std::optional<core::PastGame> SqlReader::game(core::RoomCode code, std::int64_t number) {
    static const std::string sql = select_with_names("games", "WHERE t.code = $1 AND t.game = $2");
    std::optional<core::PastGame> found;
    database_.query(sql.c_str(), {column(code), number}, [&](const Row& row) { found = read_game(row); });
    return found;
}

std::vector<core::PlayerStats> SqlReader::leaders(std::size_t most) {
    // The number is spelled out because it must match the partial index.
    static_assert(game::settled_deviation == 110);
    static const std::string sql =
        select_players("ratings JOIN players ON id = player WHERE deviation < 110 ORDER BY rating DESC LIMIT $1");
    std::vector<core::PlayerStats> records;
    database_.query(sql.c_str(), {column(most)}, [&](const Row& row) { records.push_back(read_player(row)); });
    return records;
}

std::vector<std::string> SqlReader::lessons_passed(core::PlayerId id) {
    std::vector<std::string> lessons;
    database_.query("SELECT lesson FROM lessons WHERE player = $1", {column(id)},
                    [&](const Row& row) { lessons.push_back(row.text(0)); });
    return lessons;
}

void SqlReader::each_open_room(const std::function<void(core::Room)>& each) {
    static const std::string sql = select_with_names("rooms", "");
    database_.query(sql.c_str(), {}, [&](const Row& row) { each(read_room(row)); });
}

std::optional<core::Room> SqlReader::open_room(core::RoomCode code) {
    static const std::string sql = select_with_names("rooms", "WHERE t.code = $1");
    std::optional<core::Room> found;
    database_.query(sql.c_str(), {column(code)}, [&](const Row& row) { found = read_room(row); });
    return found;
}

void SqlReader::check_open_rooms() {
    database_.query("SELECT state FROM rooms", {}, [](const Row& row) { std::ignore = unpack(row.blob(0)); });
}

}  // namespace marienbad::store
