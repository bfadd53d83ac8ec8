#include "server/store/tournaments.hpp"

#include <algorithm>

#include "server/store/columns.hpp"
#include "server/store/sql_reader.hpp"

namespace marienbad::store {
namespace {

constexpr const char* tournament_columns =
    "code, created, organiser, title, swiss, length, initial_ms, increment_ms, pause_ms, is_public, rated, programs, "
    "starts,"
    " status, round, left_ms, ending";
constexpr const char* pairing_columns =
    "tournament, room, round, player0, player1, points0, points1, used0, used1, absent0, absent1, stage";

Tournament read_tournament(const Row& row) {
    const auto date = [&](int at) { return WallTime{WallTime::duration{row.integer(at)}}; };
    return {.code = {static_cast<std::uint64_t>(row.integer(0))},
            .created = date(1),
            .organiser = static_cast<PlayerId>(row.integer(2)),
            .title = row.text(3),
            .system = row.integer(4) != 0 ? System::swiss : System::arena,
            .length = static_cast<int>(row.integer(5)),
            .initial = Millis{row.integer(6)},
            .increment = Millis{row.integer(7)},
            .pause = Millis{row.integer(8)},
            .is_public = row.integer(9) != 0,
            .rated = row.integer(10) != 0,
            .programs = row.integer(11) != 0,
            .starts = row.is_null(12) ? std::nullopt : std::optional{date(12)},
            .status = static_cast<TournamentStatus>(std::clamp<std::int64_t>(row.integer(13), 0, 2)),
            .round = static_cast<int>(row.integer(14)),
            .left = Millis{row.integer(15)},
            .ending = row.integer(16) != 0};
}

Pairing read_pairing(const Row& row) {
    return {.room = row.is_null(1) ? std::nullopt : std::optional{RoomCode{static_cast<std::uint64_t>(row.integer(1))}},
            .round = static_cast<int>(row.integer(2)),
            .players = {{static_cast<PlayerId>(row.integer(3)), static_cast<PlayerId>(row.integer(4))}},
            .points = {{static_cast<int>(row.integer(5)), static_cast<int>(row.integer(6))}},
            .used = {{Millis{row.integer(7)}, Millis{row.integer(8)}}},
            .absent = {{row.integer(9) != 0, row.integer(10) != 0}},
            .counted = row.integer(11) == 2};
}

}  // namespace

void write_change(Database& database, const TournamentChange& change) {
    static const std::string upsert =
        std::string("INSERT INTO tournaments (") + tournament_columns +
        ") VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)"
        " ON CONFLICT (code) DO UPDATE SET title = $4, is_public = $10,"
        " status = $14, round = $15, left_ms = $16, ending = $17";
    const Tournament& next = change.next;
    database.run(upsert.c_str(),
                 {column(next.code), column(next.created), column(next.organiser), next.title,
                  column(next.system == System::swiss), column(next.length), column(next.initial),
                  column(next.increment), column(next.pause), column(next.is_public), column(next.rated),
                  column(next.programs), next.starts ? column(*next.starts) : Value{},
                  column(static_cast<int>(next.status)), column(next.round), column(next.left), column(next.ending)});
    for (const Entrant& entrant : change.entrants) {
        database.run(
            "INSERT INTO entrants (tournament, player, withdrawn, removed) VALUES ($1, $2, $3, $4)"
            " ON CONFLICT (tournament, player) DO UPDATE SET withdrawn = $3, removed = entrants.removed | $4",
            {column(next.code), column(entrant.player.id), column(entrant.withdrawn), column(entrant.removed)});
    }
    for (const Pairing& pairing : change.opened) {
        database.run(
            "INSERT INTO pairings (tournament, room, round, player0, player1, points0, stage) VALUES ($1, $2, $3, $4, "
            "$5, $6, $7)",
            {column(next.code), pairing.room ? column(*pairing.room) : Value{}, column(pairing.round),
             column(pairing.players.values[0]), column(pairing.players.values[1]), column(pairing.points.values[0]),
             column(pairing.counted ? 2 : 0)});
    }
    for (const Pairing& pairing : change.counted) {
        database.run("UPDATE pairings SET stage = 2 WHERE room = $1", {column(pairing.room.value())});
    }
}

void write_result(Database& database, const Pairing& decided) {
    database.run(
        "UPDATE pairings SET points0 = $2, points1 = $3, used0 = $4, used1 = $5, absent0 = $6, absent1 = $7, stage = 1"
        " WHERE room = $1 AND stage = 0",
        {column(decided.room.value()), column(decided.points.values[0]), column(decided.points.values[1]),
         column(decided.used.values[0]), column(decided.used.values[1]), column(decided.absent.values[0]),
         column(decided.absent.values[1])});
}

/// The pairings are read first. So even while the tournament goes on, none names an entrant who is not there.
std::optional<StoredTournament> SqlReader::tournament(RoomCode code) {
    static const std::string head = std::string("SELECT ") + tournament_columns + " FROM tournaments WHERE code = $1";
    static const std::string pairings =
        std::string("SELECT ") + pairing_columns + " FROM pairings WHERE tournament = $1 ORDER BY serial";
    std::optional<StoredTournament> found;
    database_.query(head.c_str(), {column(code)}, [&](const Row& row) { found = {read_tournament(row)}; });
    if (!found) {
        return found;
    }
    database_.query(pairings.c_str(), {column(code)},
                    [&](const Row& row) { found->pairings.push_back(read_pairing(row)); });
    database_.query(
        "SELECT player, name, program, withdrawn, removed FROM entrants LEFT JOIN players ON id = player"
        " WHERE tournament = $1 ORDER BY serial",
        {column(code)}, [&](const Row& row) {
            const auto id = static_cast<PlayerId>(row.integer(0));
            found->entrants.push_back(
                {row.is_null(1) ? deleted_player(id) : Player{id, row.text(1), false, row.integer(2) != 0},
                 row.integer(3) != 0, row.integer(4) != 0});
        });
    return found;
}

std::vector<Tournament> SqlReader::unfinished_tournaments() {
    static const std::string sql = std::string("SELECT ") + tournament_columns + " FROM tournaments WHERE status < 2";
    std::vector<Tournament> found;
    database_.query(sql.c_str(), {}, [&](const Row& row) { found.push_back(read_tournament(row)); });
    return found;
}

std::vector<std::pair<RoomCode, Pairing>> SqlReader::uncounted_results(std::size_t most) {
    static const std::string sql =
        std::string("SELECT ") + pairing_columns + " FROM pairings WHERE stage = 1 ORDER BY serial LIMIT $1";
    std::vector<std::pair<RoomCode, Pairing>> found;
    database_.query(sql.c_str(), {column(most)}, [&](const Row& row) {
        found.emplace_back(RoomCode{static_cast<std::uint64_t>(row.integer(0))}, read_pairing(row));
    });
    return found;
}

std::vector<std::pair<Tournament, std::size_t>> SqlReader::tournaments_for(PlayerId id, std::size_t most) {
    // Each source has a share of the page, so that public ones cannot crowd out one's own.
    static const std::string sql =
        std::string("SELECT ") + tournament_columns +
        ", (SELECT count(*) FROM entrants WHERE tournament = code AND removed = 0) FROM tournaments WHERE code IN ("
        " SELECT code FROM (SELECT code FROM tournaments WHERE is_public = 1 AND status < 2 ORDER BY created DESC "
        "LIMIT $2) a"
        " UNION SELECT code FROM (SELECT code FROM tournaments WHERE is_public = 1 ORDER BY created DESC LIMIT $2) b"
        " UNION SELECT code FROM (SELECT code FROM tournaments WHERE organiser = $1 ORDER BY created DESC LIMIT $2) c"
        " UNION SELECT tournament FROM (SELECT tournament FROM entrants WHERE player = $1 ORDER BY serial DESC LIMIT "
        "$2) d"
        ") ORDER BY status = 2, created DESC";
    std::vector<std::pair<Tournament, std::size_t>> found;
    database_.query(sql.c_str(), {column(id), column(most / 4)},
                    [&](const Row& row) { found.emplace_back(read_tournament(row), row.integer(17)); });
    return found;
}

std::size_t SqlReader::entrants_in(RoomCode tournament) {
    return static_cast<std::size_t>(
        database_.number("SELECT count(*) FROM entrants WHERE tournament = $1 AND removed = 0", {column(tournament)}));
}

}  // namespace marienbad::store
