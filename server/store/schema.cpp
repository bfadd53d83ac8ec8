#include "server/store/schema.hpp"

#include <set>

#include <fmt/format.h>

#include "server/store/tables.hpp"

namespace marienbad::store {
namespace {

using Statements = std::vector<std::string>;

struct Index {
    const char* name;
    const char* on;
    bool unique = false;
};

constexpr auto indexes = std::to_array<Index>({
    {"players_unused", "players (seen) WHERE games = 0"},
    {"ratings_settled", "ratings (rating) WHERE deviation < 110 OR matches >= 12"},
    {"tokens_player", "tokens (player)"},
    {"push_subscriptions_player", "push_subscriptions (player)"},
    {"passkeys_player", "passkeys (player)"},
    {"rooms_seat0", "rooms (seat0) WHERE seat0 IS NOT NULL"},
    {"rooms_seat1", "rooms (seat1) WHERE seat1 IS NOT NULL"},
    {"rooms_host", "rooms (host) WHERE host IS NOT NULL"},
    {"rooms_invited", "rooms (invited) WHERE invited IS NOT NULL"},
    {"waiting_player", "waiting (player)"},
    {"news_player", "news (player, made)"},
    {"news_made", "news (made)"},
    {"news_quoted", "news (source) WHERE text <> ''"},
    {"games_code", "games (code, game)", true},
    {"games_seat0", "games (seat0, serial) WHERE seat0 IS NOT NULL"},
    {"games_seat1", "games (seat1, serial) WHERE seat1 IS NOT NULL"},
    {"games_public", "games (serial) WHERE is_public = 1"},
    {"games_parent", "games (parent, serial) WHERE parent IS NOT NULL"},
    {"side_results_room", "side_results (room, serial)"},
    {"table_winners_room", "table_winners (room, last_won)"},
    {"table_winners_player", "table_winners (player)"},
    {"daily_tries_day", "daily_tries (day)"},
    {"matches_pair", "matches (player0, player1, finished) WHERE unrated IS NULL"},
    {"unmet_challenges_player", "unmet_challenges (player)"},
    {"chat_room", "chat (room, serial)"},
    {"chat_player", "chat (player)"},
    {"closed_chat_room", "closed_chat (room)"},
    {"closed_chat_player", "closed_chat (player)"},
    {"tournaments_unfinished", "tournaments (created) WHERE status < 2"},
    {"tournaments_public", "tournaments (created) WHERE is_public = 1"},
    {"tournaments_organiser", "tournaments (organiser, created)"},
    {"tournaments_deserted", "tournaments (created) WHERE deserted = 1"},
    {"entrants_tournament", "entrants (tournament, player)", true},
    {"entrants_player", "entrants (player, serial)"},
    {"pairings_tournament", "pairings (tournament, serial)"},
    {"pairings_player0", "pairings (tournament, player0, serial)"},
    {"pairings_player1", "pairings (tournament, player1, serial)"},
    {"pairings_open", "pairings (tournament) WHERE stage < 2"},
    {"pairings_uncounted", "pairings (serial) WHERE stage = 1"},
    {"reports_reporter", "reports (reporter, player)"},
    {"reports_address_group", "reports (address_group)"},
    {"actions_made", "actions (made)"},
});

/// Every column has a default, so that it can be added to a filled table, and an older node can leave it out.
std::string define(const Column& column, bool sqlite) {
    const auto [type, zero] = visit(protocol::Overloaded{[](double) {
                                                             return std::pair{"DOUBLE PRECISION", "0"};
                                                         },
                                                         [](std::string_view) {
                                                             return std::pair{"TEXT", "''"};
                                                         },
                                                         [&](const Blob*) {
                                                             return std::pair{sqlite ? "BLOB" : "BYTEA", "''"};
                                                         },
                                                         [&](auto) {
                                                             return std::pair{sqlite ? "INTEGER" : "BIGINT", "0"};
                                                         }},
                                    column.zero);
    return fmt::format("{} {}{}", column.name, type, column.nullable ? "" : std::string(" NOT NULL DEFAULT ") + zero);
}

std::string create(const Layout& layout, bool sqlite) {
    const auto& [name, key, unique, reuses_serials] = layout.table;
    Statements parts;
    for (const Column& column : layout.columns) {
        parts.push_back(define(column, sqlite));
    }
    if (key == "serial") {
        parts.front() = sqlite ? "serial INTEGER PRIMARY KEY" : "serial BIGSERIAL PRIMARY KEY";
        parts.front() += sqlite && !reuses_serials ? " AUTOINCREMENT" : "";
    } else if (!key.empty()) {
        parts.push_back(fmt::format("PRIMARY KEY ({})", key));
    }
    if (!unique.empty()) {
        parts.push_back(fmt::format("UNIQUE ({})", unique));
    }
    // SQLite stores a table in the order of its key only if the key is one integer, or if it is told to.
    const bool is_integer_key = key == layout.columns.front().name && is<std::int64_t>(layout.columns.front().zero);
    return fmt::format("CREATE TABLE {} ({}){}", name, fmt::join(parts, ", "),
                       sqlite && !key.empty() && !is_integer_key ? " WITHOUT ROWID" : "");
}

/// The names of the tables, the indexes and the columns that exist. A column is named "table.column".
std::set<std::string> existing_names(Database& database) {
    const auto names = select<std::string>(
        database, database.engine() == Engine::sqlite
                      ? R"(SELECT name FROM sqlite_master UNION ALL
             SELECT t.name || '.' || c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table')"
                      : R"(SELECT unnest(ARRAY[relname::text, relname || '.' || attname]) FROM pg_class
             JOIN pg_attribute ON attrelid = pg_class.oid JOIN pg_namespace ON relnamespace = pg_namespace.oid
             WHERE nspname = current_schema())");
    return {names.begin(), names.end()};
}

/// The statements that add whatever rows.hpp and `indexes` describe and is not among `existing`.
Statements additions(const std::set<std::string>& existing, bool sqlite) {
    Statements statements;
    for (const Layout* layout : all_layouts()) {
        const std::string table(layout->table.name);
        if (!existing.contains(table)) {
            statements.push_back(create(*layout, sqlite));
            continue;
        }
        for (const Column& column : layout->columns) {
            if (!existing.contains(table + '.' + column.name)) {
                statements.push_back("ALTER TABLE " + table + " ADD " + define(column, sqlite));
            }
        }
    }
    for (const auto& [name, on, unique] : indexes) {
        if (!existing.contains(name)) {
            statements.push_back(fmt::format("CREATE {}INDEX {} ON {}", unique ? "UNIQUE " : "", name, on));
        }
    }
    return statements;
}

/// The tables that hold the server's own bookkeeping, and no user's data. They are not imported.
Statements bookkeeping(bool sqlite) {
    const std::string meta = "CREATE TABLE meta (name TEXT PRIMARY KEY, value BIGINT NOT NULL)";
    if (sqlite) {
        return {meta, "INSERT INTO meta VALUES ('probes', 0)",
                fmt::format("PRAGMA application_id = {}", sqlite_application_id)};
    }
    // A row of `nodes` is a lease. Deleting the row frees its rooms for another node to adopt.
    return {meta,
            "INSERT INTO meta VALUES ('probes', 0), ('cluster', floor(random() * 1e15)), ('marienbad_schema', 0)",
            "CREATE TABLE nodes (epoch BIGSERIAL PRIMARY KEY, expires TIMESTAMPTZ NOT NULL, format BIGINT NOT NULL)",
            "ALTER TABLE rooms ADD FOREIGN KEY (owner) REFERENCES nodes ON DELETE SET NULL",
            "CREATE INDEX rooms_owner ON rooms (owner)",
            "CREATE TABLE receipts (writer BIGINT PRIMARY KEY, number BIGINT NOT NULL, written TIMESTAMPTZ NOT NULL)"};
}

/// The upgrade from format 1 is not backward compatible, so it must lock out any server that still uses that format.
void leave_format_1(Database& database) {
    if (database.engine() == Engine::postgres) {
        if (database.number("SELECT pg_try_advisory_xact_lock($1)::int", Lock::serving) == 0) {
            throw Failure(
                "A server of version 1.0 is using this database, and could not read what this version stores. Stop all "
                "of those first, and then start this one. Nothing has been changed.");
        }
        // A disconnected format 1 node escapes that check. It will find its lease gone, and cannot take another.
        database.run_once("DELETE FROM nodes");
        database.run_once("ALTER TABLE nodes ADD format BIGINT NOT NULL");
    }
    database.run_once("DROP INDEX players_unused");  // `additions` recreates both with their current definitions.
    database.run_once("DROP INDEX ratings_settled");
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

void probe(Database& database) {
    database.run("UPDATE meta SET value = value + 1 WHERE name = 'probes'");
}

std::int64_t size_in_bytes(Database& database) {
    return database.number(database.engine() == Engine::postgres ? "SELECT pg_database_size(current_database())"
                                                                 : R"(SELECT (page_count - freelist_count) * page_size
                                    FROM pragma_page_count, pragma_freelist_count, pragma_page_size)");
}

void migrate(Database& database) {
    const bool sqlite = database.engine() == Engine::sqlite;
    if (schema_version(database) == latest_schema_version && additions(existing_names(database), sqlite).empty()) {
        return;
    }
    database.transaction([&] {
        if (!sqlite) {
            database.run("SET LOCAL idle_in_transaction_session_timeout = '1min'");
            database.run("SELECT pg_advisory_xact_lock($1)", Lock::migration);
        }
        const std::int64_t found = schema_version(database);
        refuse_if_newer(found, "The database");
        if (found == 1) {
            leave_format_1(database);
        }
        // In a new database nothing counts as existing, so another program's table of the same name is an error.
        const auto run = [&](const std::string& statement) { database.run_once(statement); };
        std::ranges::for_each(additions(found == 0 ? std::set<std::string>{} : existing_names(database), sqlite), run);
        if (found == 0) {
            std::ranges::for_each(bookkeeping(sqlite), run);
        } else {
            upgrade_data(database, found);
        }
        const std::string latest = std::to_string(latest_schema_version);
        database.run_once(sqlite ? "PRAGMA user_version = " + latest
                                 : "UPDATE meta SET value = " + latest + " WHERE name = 'marienbad_schema'");
    });
}

}  // namespace marienbad::store
