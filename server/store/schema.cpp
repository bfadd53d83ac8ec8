#include "server/store/schema.hpp"

#include <array>
#include <vector>

namespace marienbad::store {
namespace {

/// How an engine spells the few things in which the two differ.
struct Dialect {
    std::string key;     ///< A 64-bit primary key.
    std::string serial;  ///< One that counts up by itself.
    std::string blob;
    std::string clustered;  ///< Ends a table that is stored in the order of its key.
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

/// Entry N takes the schema from version N to N + 1. A released entry never changes.
constexpr std::array migrations{version_1};
static_assert(migrations.size() == latest_schema_version);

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
    const Dialect dialect = sqlite ? Dialect{"INTEGER PRIMARY KEY", "INTEGER PRIMARY KEY", "BLOB", " WITHOUT ROWID"}
                                   : Dialect{"BIGINT PRIMARY KEY", "BIGSERIAL PRIMARY KEY", "BYTEA", ""};
    if (schema_version(database) == latest_schema_version) {
        return;
    }
    database.transaction([&] {
        if (!sqlite) {
            database.run("SELECT pg_advisory_xact_lock($1)", {static_cast<std::int64_t>(Lock::migration)});
        }
        const std::int64_t found = schema_version(database);
        refuse_if_newer(found, "The database");
        for (auto step = static_cast<std::size_t>(found); step < migrations.size(); ++step) {
            for (const std::string& statement : migrations.at(step)(database.engine(), dialect)) {
                database.run_once(statement);
            }
        }
        const std::string latest = std::to_string(latest_schema_version);
        database.run_once(sqlite ? "PRAGMA user_version = " + latest
                                 : "UPDATE meta SET value = " + latest + " WHERE name = 'marienbad_schema'");
    });
}

}  // namespace marienbad::store
