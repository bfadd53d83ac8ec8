#include "server/store/sql_reader.hpp"

#include <algorithm>
#include <atomic>

#include <spdlog/spdlog.h>

#include "server/store/columns.hpp"

namespace marienbad::store {
namespace {

/// Selects what `read_stored` expects from `rooms` or `games`, which the rest calls `t`, and then `more`.
std::string select_with_names(std::string_view table, std::string_view more, std::string_view rest) {
    return "SELECT t.code, t.state, t.seat0, p0.name, p0.program, t.seat1, p1.name, p1.program" + std::string(more) +
           " FROM " + std::string(table) +
           " t LEFT JOIN players p0 ON p0.id = t.seat0 LEFT JOIN players p1 ON p1.id = t.seat1 " + std::string(rest);
}

std::string select_games(std::string_view rest) {
    return select_with_names(
        "games", ", t.serial, t.finished, m.score0, m.score1, m.before0, m.after0, m.before1, m.after1, m.unrated",
        "LEFT JOIN matches m ON m.code = t.code " + std::string(rest));
}

/// From the columns id, name and program.
Player read_person(const Row& row, int first) {
    return {static_cast<PlayerId>(row.integer(first)), row.text(first + 1), false, row.integer(first + 2) != 0};
}

StoredRoom read_stored(const Row& row) {
    const auto person = [&](int column) {
        return row.is_null(column + 1) ? deleted_player(static_cast<PlayerId>(row.integer(column)))
                                       : read_person(row, column);
    };
    return {{static_cast<std::uint64_t>(row.integer(0))}, row.blob(1), {{person(2), person(5)}}};
}

std::optional<Room> read_room(const Row& row, bool is_past = false) {
    const StoredRoom stored = read_stored(row);
    try {
        Room room = unpack(stored);
        if (is_past && !room.result) {
            throw Damage("it is a past game with no result");
        }
        return room;
    } catch (const Damage& damage) {
        // A client can ask for it again and again.
        static std::atomic<std::chrono::steady_clock::time_point> quiet_until;
        if (const auto now = std::chrono::steady_clock::now(); quiet_until.load() <= now) {
            quiet_until = now + std::chrono::minutes{1};
            spdlog::warn("a stored game of room {} cannot be read ({}), and is left out", stored.code.str(),
                         damage.what());
        }
        return std::nullopt;
    }
}

std::optional<core::PastGame> read_game(const Row& row) {
    auto room = read_room(row, true);
    if (!room) {
        return std::nullopt;
    }
    for (Occupant& occupant : room->seats.values) {
        if (auto* person = get_if<Player>(&occupant); person != nullptr && person->deleted) {
            person->id = {};
        }
    }
    core::PastGame past{row.integer(8), std::move(*room), WallTime{WallTime::duration{row.integer(9)}}};
    if (!row.is_null(10)) {
        past.match_score = {{static_cast<int>(row.integer(10)), static_cast<int>(row.integer(11))}};
        past.ratings = {{{{row.real(12), row.real(13)}, {row.real(14), row.real(15)}}}};
        past.unrated = protocol::from_name<protocol::Unrated>(row.text(16));
    }
    return past;
}

std::string select_players(std::string_view rest) {
    return "SELECT id, name, program, losses, rating, deviation, volatility, matches, wins, opponents FROM " +
           std::string(rest);
}

core::PlayerStats read_player(const Row& row) {
    core::PlayerStats record{.player = read_person(row, 0),
                             .wins = static_cast<int>(row.integer(8)),
                             .losses = static_cast<int>(row.integer(3))};
    if (!row.is_null(4)) {
        record.rating = {row.real(4), row.real(5), row.real(6)};
        record.matches = static_cast<int>(row.integer(7));
        record.opponents = static_cast<int>(row.integer(9));
    }
    return record;
}

}  // namespace

std::optional<Player> SqlReader::player_by_token(const Digest& token) {
    std::optional<Player> found;
    database_.query("SELECT id, name, program FROM tokens JOIN players ON id = player WHERE hash = $1", {column(token)},
                    [&](const Row& row) { found = read_person(row, 0); });
    return found;
}

std::optional<core::PlayerStats> SqlReader::player(PlayerId id) {
    static const std::string sql = select_players("players LEFT JOIN ratings ON player = id WHERE id = $1");
    std::optional<core::PlayerStats> found;
    database_.query(sql.c_str(), {column(id)}, [&](const Row& row) { found = read_player(row); });
    return found;
}

game::Rating SqlReader::rating(PlayerId id) {
    game::Rating found;
    database_.query("SELECT rating, deviation, volatility FROM ratings WHERE player = $1", {column(id)},
                    [&](const Row& row) {
                        found = {row.real(0), row.real(1), row.real(2)};
                    });
    return found;
}

core::Credentials SqlReader::credentials(PlayerId id) {
    core::Credentials found{deleted_player(id)};
    database_.query(
        "SELECT id, name, program, created, hash FROM players LEFT JOIN tokens ON player = id WHERE id = $1",
        {column(id)}, [&](const Row& row) {
            found.player = read_person(row, 0);
            found.born = WallTime{WallTime::duration{row.integer(3)}};
            found.tokens.push_back({row.text(4)});
        });
    found.sanctions = sanctions_of(id);
    database_.query("SELECT whom FROM blocks JOIN players ON id = whom WHERE player = $1", {column(id)},
                    [&](const Row& row) { found.blocked.insert(static_cast<PlayerId>(row.integer(0))); });
    return found;
}

std::vector<PlayerId> SqlReader::changed_since(WallTime time, std::size_t most) {
    std::vector<PlayerId> players;
    database_.query("SELECT player FROM identity_changes WHERE changed >= $1 ORDER BY changed DESC LIMIT $2",
                    {column(time), column(most)},
                    [&](const Row& row) { players.push_back(static_cast<PlayerId>(row.integer(0))); });
    return players;
}

std::optional<WallTime> SqlReader::guest_last_seen(PlayerId id) {
    std::optional<WallTime> seen;
    database_.query("SELECT seen FROM players WHERE id = $1 AND games = 0", {column(id)},
                    [&](const Row& row) { seen = WallTime{WallTime::duration{row.integer(0)}}; });
    return seen;
}

std::vector<Room> SqlReader::read_rooms(const std::string& sql, Database::Values values) {
    std::vector<Room> rooms;
    database_.query(sql.c_str(), values, [&](const Row& row) {
        if (auto room = read_room(row)) {
            rooms.push_back(std::move(*room));
        }
    });
    return rooms;
}

std::vector<Room> SqlReader::hosted_by(PlayerId id, std::size_t most) {
    static const std::string sql = select_with_names("rooms", "", "WHERE t.host = $1 LIMIT $2");
    return read_rooms(sql, {column(id), column(most)});
}

std::vector<Room> SqlReader::seats_of(PlayerId id, std::size_t most) {
    static const std::string sql = select_with_names("rooms", "", "WHERE t.seat0 = $1 OR t.seat1 = $1 LIMIT $2");
    return read_rooms(sql, {column(id), column(most)});
}

std::vector<Room> SqlReader::challenges_to(PlayerId id, std::size_t most) {
    static const std::string sql = select_with_names(
        "rooms", "",
        "WHERE t.invited = $1 AND NOT EXISTS (SELECT 1 FROM blocks WHERE player = $1 AND whom = t.host) LIMIT $2");
    return read_rooms(sql, {column(id), column(most)});
}

int SqlReader::unmet_challenges(PlayerId from, PlayerId to, WallTime time) {
    return static_cast<int>(database_.number(
        "SELECT (SELECT count(*) FROM rooms WHERE host = $1 AND invited = $2)"
        " + (SELECT count(*) FROM unmet_challenges WHERE player = $1 AND invited = $2 AND ended >= $3)",
        {column(from), column(to), column(time)}));
}

int SqlReader::wins_against(PlayerId winner, PlayerId loser) {
    return static_cast<int>(
        database_.number("SELECT games FROM rivals WHERE winner = $1 AND loser = $2", {column(winner), column(loser)}));
}

std::vector<ChatMessage> SqlReader::chat_of(RoomCode room) {
    return read_chat(R"(SELECT seat, aside_in, text, id, name, program FROM chat JOIN players ON id = player
                        WHERE room = $1 ORDER BY serial)",
                     room);
}

std::optional<std::vector<ChatMessage>> SqlReader::chat_involving(RoomCode room, PlayerId player) {
    // One statement reads both tables, so that a room which closes at this moment is found in one of them.
    auto lines = read_chat(
        R"(SELECT seat, aside_in, text, id, name, program
           FROM (SELECT 1 AS is_open, serial, player, seat, aside_in, text FROM chat WHERE room = $1
                 UNION ALL
                 SELECT 0, serial, player, seat, aside_in, text FROM closed_chat WHERE room = $1
                 ORDER BY 1 DESC, 2 DESC LIMIT 100) latest
           JOIN players ON id = player ORDER BY is_open, serial)",
        room);
    static_assert(2 * chat_messages_kept == 100);
    const bool was_there =
        std::ranges::any_of(lines, [&](const ChatMessage& line) { return line.speaker.id == player; }) ||
        database_.number(R"(SELECT 1 WHERE EXISTS (SELECT 1 FROM rooms WHERE code = $1 AND $2 IN (seat0, seat1, host))
                                        OR EXISTS (SELECT 1 FROM games WHERE code = $1 AND $2 IN (seat0, seat1)))",
                         {column(room), column(player)}) != 0;
    return was_there ? std::optional{std::move(lines)} : std::nullopt;
}

std::vector<ChatMessage> SqlReader::read_chat(const char* sql, RoomCode room) {
    std::vector<ChatMessage> lines;
    database_.query(sql, {column(room)}, [&](const Row& row) {
        const Seat seat = row.is_null(0) || row.integer(0) == 0 ? Seat::first : Seat::second;
        lines.push_back({read_person(row, 3), row.is_null(0) ? std::nullopt : std::optional{seat},
                         static_cast<int>(row.integer(1)), row.text(2)});
    });
    return lines;
}

std::vector<Room> SqlReader::rooms_from(RoomCode first, std::size_t most) {
    static const std::string sql = select_with_names("rooms", "", "WHERE t.code >= $1 ORDER BY t.code LIMIT $2");
    return read_rooms(sql, {column(first), column(most)});
}

bool SqlReader::is_open(RoomCode code) {
    return database_.number("SELECT 1 FROM rooms WHERE code = $1", {column(code)}) != 0;
}

int SqlReader::last_game_in(RoomCode code) {
    return static_cast<int>(database_.number("SELECT max(game) FROM games WHERE code = $1", {column(code)}));
}

bool SqlReader::code_taken(RoomCode code) {
    return database_.number(
               "SELECT 1 WHERE EXISTS (SELECT 1 FROM rooms WHERE code = $1)"
               " OR EXISTS (SELECT 1 FROM games WHERE code = $1) OR EXISTS (SELECT 1 FROM tournaments WHERE code = $1)",
               {column(code)}) != 0;
}

std::vector<core::PastGame> SqlReader::games_of(PlayerId id, std::int64_t before, std::size_t most) {
    static const std::string sql = select_games(
        "WHERE t.serial IN ("
        " SELECT serial FROM (SELECT serial FROM games WHERE seat0 = $1 AND serial < $2 ORDER BY serial DESC LIMIT $3) "
        "a"
        " UNION ALL"
        " SELECT serial FROM (SELECT serial FROM games WHERE seat1 = $1 AND serial < $2 ORDER BY serial DESC LIMIT $3) "
        "b"
        ") ORDER BY t.serial DESC LIMIT $3");
    std::vector<core::PastGame> games;
    // Each further round makes up for rows that could not be read, so that a page is short only at the end.
    for (std::size_t wanted = most; wanted > 0;) {
        std::size_t rows = 0;
        database_.query(sql.c_str(), {column(id), before, column(wanted)}, [&](const Row& row) {
            ++rows;
            before = row.integer(8);
            if (auto past = read_game(row)) {
                games.push_back(std::move(*past));
            }
        });
        wanted = rows < wanted ? 0 : most - games.size();
    }
    return games;
}

std::optional<core::PastGame> SqlReader::game(RoomCode code, std::int64_t number) {
    static const std::string sql = select_games("WHERE t.code = $1 AND t.game = $2");
    std::optional<core::PastGame> found;
    database_.query(sql.c_str(), {column(code), number}, [&](const Row& row) { found = read_game(row); });
    return found;
}

std::vector<core::PlayerStats> SqlReader::leaders(std::size_t most) {
    // The numbers are spelled out because they must match the partial index.
    static_assert(game::settled_deviation == 110 && game::settled_matches == 12);
    static const std::string sql = select_players(
        R"(ratings JOIN players ON id = player
           WHERE (deviation < 110 OR matches >= 12) AND opponents >= $2 AND program = 0
             AND id NOT IN (SELECT player FROM sanctions WHERE kind = 'ban')
           ORDER BY rating DESC LIMIT $1)");
    std::vector<core::PlayerStats> records;
    database_.query(sql.c_str(), {column(most), column(game::opponents_for_leaderboard)},
                    [&](const Row& row) { records.push_back(read_player(row)); });
    return records;
}

std::vector<std::string> SqlReader::lessons_passed(PlayerId id) {
    std::vector<std::string> lessons;
    database_.query("SELECT lesson FROM lessons WHERE player = $1", {column(id)},
                    [&](const Row& row) { lessons.push_back(row.text(0)); });
    return lessons;
}

std::vector<StoredRoom> SqlReader::open_rooms(RoomCode first, std::size_t most) {
    static const std::string sql = select_with_names("rooms", "", "WHERE t.code >= $1 ORDER BY t.code LIMIT $2");
    std::vector<StoredRoom> rows;
    database_.query(sql.c_str(), {column(first), column(most)},
                    [&](const Row& row) { rows.push_back(read_stored(row)); });
    return rows;
}

}  // namespace marienbad::store
