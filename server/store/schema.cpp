#include "server/store/schema.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <limits>
#include <vector>

#include "protocol/text.hpp"
#include "server/store/columns.hpp"
#include "server/store/ratings.hpp"
#include "server/store/rivals.hpp"
#include "server/store/sql_reader.hpp"

namespace marienbad::store {
namespace {

/// How an engine spells the few things in which the two differ.
struct Dialect {
    std::string key;     ///< A 64-bit primary key.
    std::string serial;  ///< One that counts up by itself.
    std::string blob;
    std::string clustered;  ///< Ends a table that is stored in the order of its key.
    std::string counter;    ///< A serial that never gives the number of a deleted row again.
};

using Statements = std::vector<std::string>;

// Times are microseconds since the Unix epoch. `state` is a room in the format of room_format.hpp; the names of
// its players are kept in `players` alone, so renaming or deleting a player changes every game of theirs.
Statements version_1(Engine engine, const Dialect& sql) {
    Statements statements{
        "CREATE TABLE players (id " + sql.key +
            ", name TEXT NOT NULL, created BIGINT NOT NULL,"
            " games BIGINT NOT NULL DEFAULT 0, wins BIGINT NOT NULL DEFAULT 0, losses BIGINT NOT NULL DEFAULT 0)",
        "CREATE INDEX players_unused ON players (created) WHERE games = 0",
        "CREATE TABLE ratings (player " + sql.key +
            ", rating DOUBLE PRECISION NOT NULL,"
            " deviation DOUBLE PRECISION NOT NULL, volatility DOUBLE PRECISION NOT NULL, matches BIGINT NOT NULL)",
        "CREATE INDEX ratings_settled ON ratings (rating) WHERE deviation < 110",
        "CREATE TABLE tokens (hash TEXT PRIMARY KEY, player BIGINT NOT NULL)" + sql.clustered,
        "CREATE INDEX tokens_player ON tokens (player)",
        "CREATE TABLE links (player " + sql.key + ", hash TEXT NOT NULL UNIQUE, expires BIGINT NOT NULL)",
        "CREATE TABLE lessons (player BIGINT NOT NULL, lesson TEXT NOT NULL, PRIMARY KEY (player, lesson))" +
            sql.clustered,
        "CREATE TABLE rooms (code " + sql.key + ", seat0 BIGINT, seat1 BIGINT, owner BIGINT, state " + sql.blob +
            " NOT NULL)",
        "CREATE INDEX rooms_seat0 ON rooms (seat0) WHERE seat0 IS NOT NULL",
        "CREATE INDEX rooms_seat1 ON rooms (seat1) WHERE seat1 IS NOT NULL",
        "CREATE TABLE games (serial " + sql.serial +
            ", code BIGINT NOT NULL, game BIGINT NOT NULL,"
            " seat0 BIGINT, seat1 BIGINT, finished BIGINT NOT NULL, state " +
            sql.blob + " NOT NULL)",
        "CREATE UNIQUE INDEX games_code ON games (code, game)",
        "CREATE INDEX games_seat0 ON games (seat0, serial) WHERE seat0 IS NOT NULL",
        "CREATE INDEX games_seat1 ON games (seat1, serial) WHERE seat1 IS NOT NULL",
        "CREATE TABLE meta (name TEXT PRIMARY KEY, value BIGINT NOT NULL)",
        "INSERT INTO meta VALUES ('probes', 0)",
    };
    if (engine == Engine::sqlite) {
        statements.push_back("PRAGMA application_id = " + std::to_string(sqlite_application_id));
        return statements;
    }
    // A row of `nodes` is a lease. Deleting it frees its rooms for another node to adopt.
    statements.insert(
        statements.end(),
        {"CREATE TABLE nodes (epoch " + sql.serial + ", expires TIMESTAMPTZ NOT NULL)",
         "ALTER TABLE rooms ADD FOREIGN KEY (owner) REFERENCES nodes ON DELETE SET NULL",
         "CREATE INDEX rooms_owner ON rooms (owner)",
         "CREATE TABLE receipts (writer BIGINT PRIMARY KEY, number BIGINT NOT NULL, written TIMESTAMPTZ NOT NULL)",
         "INSERT INTO meta VALUES ('cluster', floor(random() * 1e15)), ('marienbad_schema', 0)"});
    return statements;
}

Statements tournament_tables(const Dialect& sql) {
    const auto numbers = [](std::initializer_list<const char*> names) {
        std::string columns;
        for (const char* name : names) {
            columns += std::string(", ") + name + " BIGINT NOT NULL DEFAULT 0";
        }
        return columns;
    };
    return {
        "CREATE TABLE tournaments (code " + sql.key + ", title TEXT NOT NULL, starts BIGINT" +
            numbers({"created", "organiser", "swiss", "length", "initial_ms", "increment_ms", "pause_ms", "is_public",
                     "rated", "programs", "status", "round", "left_ms", "ending"}) +
            ")",
        "CREATE INDEX tournaments_unfinished ON tournaments (created) WHERE status < 2",
        "CREATE INDEX tournaments_public ON tournaments (created) WHERE is_public = 1",
        "CREATE INDEX tournaments_organiser ON tournaments (organiser, created)",
        "CREATE TABLE entrants (serial " + sql.serial + numbers({"tournament", "player", "withdrawn", "removed"}) + ")",
        "CREATE UNIQUE INDEX entrants_tournament ON entrants (tournament, player)",
        "CREATE INDEX entrants_player ON entrants (player, serial)",
        // `stage` is 0 while it is under way, 1 once it is decided, and 2 once that is counted. A bye has no room.
        "CREATE TABLE pairings (serial " + sql.serial + ", room BIGINT UNIQUE" +
            numbers({"tournament", "round", "player0", "player1", "points0", "points1", "used0", "used1", "absent0",
                     "absent1", "stage"}) +
            ")",
        "CREATE INDEX pairings_tournament ON pairings (tournament, serial)",
        "CREATE INDEX pairings_uncounted ON pairings (serial) WHERE stage = 1",
    };
}

/// A report is kept as JSON, with the names and the chat as they were.
Statements desk_tables(const Dialect& sql) {
    return {
        "CREATE TABLE sanctions (player BIGINT NOT NULL, kind TEXT NOT NULL, reason TEXT NOT NULL, until BIGINT NOT "
        "NULL,"
        " PRIMARY KEY (player, kind))" +
            sql.clustered,
        "CREATE TABLE barred_addresses (address TEXT NOT NULL, player BIGINT NOT NULL, reason TEXT NOT NULL, until "
        "BIGINT NOT NULL,"
        " PRIMARY KEY (address, player))" +
            sql.clustered,
        "CREATE TABLE announcement (one " + sql.key + ", text TEXT NOT NULL)",
        "CREATE TABLE reports (serial " + sql.counter +
            ", made BIGINT NOT NULL, reporter BIGINT NOT NULL, player BIGINT NOT NULL, report TEXT NOT NULL)",
        "CREATE TABLE actions (serial " + sql.serial +
            ", made BIGINT NOT NULL, what TEXT NOT NULL, whom TEXT NOT NULL, why TEXT NOT NULL)",
        "CREATE INDEX actions_made ON actions (made)",
    };
}

Statements version_2(Engine engine, const Dialect& sql) {
    Statements statements{
        "ALTER TABLE players ADD seen BIGINT NOT NULL DEFAULT 0",  // Kept up to date only while `games` is 0.
        "UPDATE players SET seen = created WHERE games = 0",
        "DROP INDEX players_unused",
        "CREATE INDEX players_unused ON players (seen) WHERE games = 0",
        "DROP INDEX ratings_settled",
        "CREATE INDEX ratings_settled ON ratings (rating) WHERE deviation < 110 OR matches >= 12",
        "ALTER TABLE rooms ADD host BIGINT",
        "ALTER TABLE rooms ADD needs BIGINT NOT NULL DEFAULT 0",  // See `room_reader_version`.
        "CREATE INDEX rooms_host ON rooms (host) WHERE host IS NOT NULL",
        "CREATE TABLE damaged_rooms (code BIGINT NOT NULL, seat0 BIGINT, seat1 BIGINT, state " + sql.blob +
            " NOT NULL)",
        "CREATE TABLE identity_changes (player " + sql.key + ", changed BIGINT NOT NULL)",
        "CREATE TABLE matches (code " + sql.key +
            ", score0 BIGINT NOT NULL, score1 BIGINT NOT NULL,"
            " before0 DOUBLE PRECISION NOT NULL, after0 DOUBLE PRECISION NOT NULL,"
            " before1 DOUBLE PRECISION NOT NULL, after1 DOUBLE PRECISION NOT NULL)",
        "ALTER TABLE players ADD program BIGINT NOT NULL DEFAULT 0",
        "ALTER TABLE rooms ADD invited BIGINT",
        "CREATE INDEX rooms_invited ON rooms (invited) WHERE invited IS NOT NULL",
        "CREATE TABLE unmet_challenges (player BIGINT NOT NULL, invited BIGINT NOT NULL, ended BIGINT NOT NULL)",
        "CREATE INDEX unmet_challenges_player ON unmet_challenges (player)",
        "CREATE TABLE blocks (player BIGINT NOT NULL, whom BIGINT NOT NULL, PRIMARY KEY (player, whom))" +
            sql.clustered,
        "CREATE TABLE rivals (winner BIGINT NOT NULL, loser BIGINT NOT NULL, games BIGINT NOT NULL,"
        " PRIMARY KEY (winner, loser))" +
            sql.clustered,
        "CREATE TABLE chat (serial " + sql.serial +
            ", room BIGINT NOT NULL, player BIGINT NOT NULL, seat BIGINT, aside_in BIGINT NOT NULL, text TEXT NOT "
            "NULL)",
        "CREATE INDEX chat_room ON chat (room, serial)",
        "CREATE INDEX chat_player ON chat (player)",
    };
    std::ranges::copy(tournament_tables(sql), std::back_inserter(statements));
    std::ranges::copy(desk_tables(sql), std::back_inserter(statements));
    if (engine == Engine::postgres) {
        // A node of format 1 that was cut off, and so missed the check, finds its lease gone and cannot take another.
        statements.insert(statements.end(), {"DELETE FROM nodes", "ALTER TABLE nodes ADD format BIGINT NOT NULL"});
    }
    return statements;
}

void fill_version_2(Database& database) {
    SqlReader reader(database);
    for (const StoredRoom& row : reader.open_rooms({}, std::numeric_limits<int>::max())) {
        try {
            database.run("UPDATE rooms SET host = $2 WHERE code = $1", {column(row.code), column(unpack(row).host)});
        } catch (const Damage&) {
            continue;  // It is set aside when the rooms are loaded.
        }
    }
    replay_ratings(database);
    recount_rivals(database);
}

Statements version_3(Engine /*engine*/, const Dialect& sql) {
    return {
        "ALTER TABLE matches ADD player0 BIGINT",
        "ALTER TABLE matches ADD player1 BIGINT",
        "ALTER TABLE matches ADD finished BIGINT",
        "ALTER TABLE matches ADD unrated TEXT",  // Why it moved no rating, if it moved none.
        R"(UPDATE matches SET (player0, player1, finished) =
               (SELECT seat0, seat1, finished FROM games WHERE games.code = matches.code AND game = 2))",
        "CREATE INDEX matches_pair ON matches (player0, player1, finished) WHERE unrated IS NULL",
        "ALTER TABLE ratings ADD opponents BIGINT NOT NULL DEFAULT 0",
        R"(UPDATE ratings SET opponents = counted.opponents
           FROM (SELECT player, count(*) AS opponents
                 FROM (SELECT player0 AS player, player1 FROM matches UNION SELECT player1, player0 FROM matches) pairs
                 GROUP BY player) counted
           WHERE counted.player = ratings.player)",

        // The chat of rooms that have closed lately. It is apart from `chat` because a house table's code is reused.
        "CREATE TABLE closed_chat (serial " + sql.serial + R"(, closed BIGINT NOT NULL, room BIGINT NOT NULL,
            player BIGINT NOT NULL, seat BIGINT, aside_in BIGINT NOT NULL, text TEXT NOT NULL))",
        "CREATE INDEX closed_chat_room ON closed_chat (room)",
        "CREATE INDEX closed_chat_player ON closed_chat (player)",

        // The name as `protocol::folded` gives it, for searches. It may be null where that is just `lower(name)`.
        "ALTER TABLE players ADD folded_name TEXT",

        "ALTER TABLE sanctions ADD former_name TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE sanctions ADD folded_former_name TEXT NOT NULL DEFAULT ''",
        "CREATE TABLE withheld_names (folded_name TEXT NOT NULL, until BIGINT NOT NULL)",
        "ALTER TABLE announcement ADD made BIGINT NOT NULL DEFAULT 0",
    };
}

void fill_version_3(Database& database) {
    std::vector<std::pair<std::int64_t, std::string>> players;
    for (std::int64_t after = -1;; after = players.back().first) {
        players.clear();
        database.query("SELECT id, name FROM players WHERE id > $1 ORDER BY id LIMIT 10000", {after},
                       [&](const Row& row) { players.emplace_back(row.integer(0), row.text(1)); });
        if (players.empty()) {
            return;
        }
        for (const auto& [id, name] : players) {
            if (const bool is_ascii = protocol::length_of(name) == name.size(); !is_ascii) {
                database.run("UPDATE players SET folded_name = $2 WHERE id = $1", {id, protocol::folded(name)});
            }
        }
    }
}

struct Migration {
    Statements (*statements)(Engine, const Dialect&);
    void (*fill)(Database&) = nullptr;
};

/// Entry N takes the schema from version N to N + 1. A released entry never changes. From version 2 on they only add,
/// since older nodes go on running beside the one that migrates.
constexpr std::array migrations{Migration{version_1}, Migration{version_2, fill_version_2},
                                Migration{version_3, fill_version_3}};
static_assert(migrations.size() == latest_schema_version);

/// Servers of format 1 stop altogether at a room that they cannot read.
void refuse_if_format_1_serves(Database& database) {
    if (database.number("SELECT pg_try_advisory_xact_lock($1)::int", {static_cast<std::int64_t>(Lock::serving)}) == 0) {
        throw Failure(
            "A server of version 1.0 is using this database, and could not read what this version stores. Stop all of "
            "those first, and then start this one. Nothing has been changed.");
    }
}

}  // namespace

std::int64_t schema_version(Database& database) {
    if (database.engine() == Engine::sqlite) {
        return database.number("PRAGMA user_version");
    }
    if (database.number("SELECT count(*) FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'meta'") ==
        0) {
        return 0;
    }
    return database.number("SELECT value FROM meta WHERE name = 'marienbad_schema'");
}

void refuse_if_newer(std::int64_t version, const std::string& database_name) {
    if (version > latest_schema_version) {
        throw Failure(database_name + " is from a newer version of Marienbad (format " + std::to_string(version) +
                      "; this one knows " + std::to_string(latest_schema_version) + "). Upgrade the server.");
    }
}

void migrate(Database& database) {
    const bool sqlite = database.engine() == Engine::sqlite;
    const Dialect dialect =
        sqlite ? Dialect{"INTEGER PRIMARY KEY", "INTEGER PRIMARY KEY", "BLOB", " WITHOUT ROWID",
                         "INTEGER PRIMARY KEY AUTOINCREMENT"}
               : Dialect{"BIGINT PRIMARY KEY", "BIGSERIAL PRIMARY KEY", "BYTEA", "", "BIGSERIAL PRIMARY KEY"};
    if (schema_version(database) == latest_schema_version) {
        return;
    }
    database.transaction([&] {
        if (!sqlite) {
            database.run("SET LOCAL idle_in_transaction_session_timeout = '1min'");
            database.run("SELECT pg_advisory_xact_lock($1)", {static_cast<std::int64_t>(Lock::migration)});
        }
        const std::int64_t found = schema_version(database);
        refuse_if_newer(found, "The database");
        if (!sqlite && found == 1) {
            refuse_if_format_1_serves(database);
        }
        for (auto step = static_cast<std::size_t>(found); step < migrations.size(); ++step) {
            for (const std::string& statement : migrations.at(step).statements(database.engine(), dialect)) {
                database.run_once(statement);
            }
            if (migrations.at(step).fill != nullptr) {
                migrations.at(step).fill(database);
            }
        }
        const std::string latest = std::to_string(latest_schema_version);
        database.run_once(sqlite ? "PRAGMA user_version = " + latest
                                 : "UPDATE meta SET value = " + latest + " WHERE name = 'marienbad_schema'");
    });
}

}  // namespace marienbad::store
