#include "server/store/import.hpp"

#include <array>
#include <deque>
#include <vector>

namespace marienbad::store {
namespace {

struct TableCopy {
    const char* select;
    const char* insert;
    std::string_view types;  ///< A letter a column: integer, real, text or blob.
};

constexpr std::array tables{
    TableCopy{"SELECT * FROM players", "INSERT INTO players VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)", "itiiiiiit"},
    TableCopy{"SELECT * FROM ratings", "INSERT INTO ratings VALUES ($1, $2, $3, $4, $5, $6)", "irrrii"},
    TableCopy{"SELECT hash, player FROM tokens", "INSERT INTO tokens (hash, player) VALUES ($1, $2)", "ti"},
    TableCopy{"SELECT player, hash, expires FROM links",
              "INSERT INTO links (player, hash, expires) VALUES ($1, $2, $3)", "iti"},
    TableCopy{"SELECT player, lesson FROM lessons", "INSERT INTO lessons (player, lesson) VALUES ($1, $2)", "it"},
    TableCopy{"SELECT * FROM identity_changes", "INSERT INTO identity_changes VALUES ($1, $2)", "ii"},
    TableCopy{"SELECT * FROM matches", "INSERT INTO matches VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
              "iiirrrriiit"},
    TableCopy{"SELECT * FROM damaged_rooms", "INSERT INTO damaged_rooms VALUES ($1, $2, $3, $4)", "iiib"},
    TableCopy{"SELECT code, seat0, seat1, host, needs, invited, state FROM rooms",
              "INSERT INTO rooms (code, seat0, seat1, host, needs, invited, state) VALUES ($1, $2, $3, $4, $5, $6, $7)",
              "iiiiiib"},
    TableCopy{"SELECT * FROM unmet_challenges", "INSERT INTO unmet_challenges VALUES ($1, $2, $3)", "iii"},
    TableCopy{
        "SELECT * FROM tournaments",
        "INSERT INTO tournaments VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)",
        "itiiiiiiiiiiiiiii"},
    TableCopy{"SELECT tournament, player, withdrawn, removed FROM entrants ORDER BY serial",
              "INSERT INTO entrants (tournament, player, withdrawn, removed) VALUES ($1, $2, $3, $4)", "iiii"},
    TableCopy{"SELECT room, tournament, round, player0, player1, points0, points1, used0, used1, absent0, absent1, "
              "stage FROM pairings ORDER BY serial",
              "INSERT INTO pairings (room, tournament, round, player0, player1, points0, points1, used0, used1, "
              "absent0, absent1, stage) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
              "iiiiiiiiiiii"},
    TableCopy{"SELECT * FROM sanctions", "INSERT INTO sanctions VALUES ($1, $2, $3, $4, $5, $6)", "ittitt"},
    TableCopy{"SELECT * FROM withheld_names", "INSERT INTO withheld_names VALUES ($1, $2)", "ti"},
    TableCopy{"SELECT address, player, reason, until FROM barred_addresses",
              "INSERT INTO barred_addresses (address, player, reason, until) VALUES ($1, $2, $3, $4)", "titi"},
    TableCopy{"SELECT * FROM announcement", "INSERT INTO announcement VALUES ($1, $2, $3)", "iti"},
    TableCopy{"SELECT made, reporter, player, report FROM reports ORDER BY serial",
              "INSERT INTO reports (made, reporter, player, report) VALUES ($1, $2, $3, $4)", "iiit"},
    TableCopy{"SELECT made, what, whom, why FROM actions ORDER BY serial",
              "INSERT INTO actions (made, what, whom, why) VALUES ($1, $2, $3, $4)", "ittt"},
    TableCopy{"SELECT * FROM blocks", "INSERT INTO blocks VALUES ($1, $2)", "ii"},
    TableCopy{"SELECT * FROM rivals", "INSERT INTO rivals VALUES ($1, $2, $3)", "iii"},
    TableCopy{"SELECT room, player, seat, aside_in, text FROM chat ORDER BY serial",
              "INSERT INTO chat (room, player, seat, aside_in, text) VALUES ($1, $2, $3, $4, $5)", "iiiit"},
    TableCopy{"SELECT closed, room, player, seat, aside_in, text FROM closed_chat ORDER BY serial",
              "INSERT INTO closed_chat (closed, room, player, seat, aside_in, text) VALUES ($1, $2, $3, $4, $5, $6)",
              "iiiiit"},
    TableCopy{
        "SELECT serial, code, game, seat0, seat1, finished, state FROM games",
        "INSERT INTO games (serial, code, game, seat0, seat1, finished, state) VALUES ($1, $2, $3, $4, $5, $6, $7)",
        "iiiiiib"},
};

void copy_row(const TableCopy& table, const Row& row, Database& into) {
    std::deque<std::string> texts;
    std::vector<Value> values;
    for (const char type : table.types) {
        const auto index = static_cast<int>(values.size());
        if (row.is_null(index)) {
            values.emplace_back();
        } else if (type == 'i') {
            values.emplace_back(row.integer(index));
        } else if (type == 'r') {
            values.emplace_back(row.real(index));
        } else if (type == 't') {
            values.emplace_back(texts.emplace_back(row.text(index)));
        } else {
            values.emplace_back(Blob{texts.emplace_back(row.blob(index))});
        }
    }
    into.execute(table.insert, values, nullptr);
}

}  // namespace

std::int64_t import_all(Database& from, Database& into) {
    std::int64_t rows = 0;
    into.transaction([&] {
        if (into.number("SELECT 1 WHERE EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM rooms)"
                        " OR EXISTS (SELECT 1 FROM games)") != 0) {
            throw Failure("The PostgreSQL database already holds players or games. Import into an empty one.");
        }
        for (const TableCopy& table : tables) {
            from.query(table.select, {}, [&](const Row& row) {
                copy_row(table, row, into);
                ++rows;
            });
        }
        into.run(
            "SELECT setval(pg_get_serial_sequence('games', 'serial'), coalesce(max(serial), 0) + 1, false) FROM games");
    });
    return rows;
}

}  // namespace marienbad::store
