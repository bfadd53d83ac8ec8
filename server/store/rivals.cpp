#include "server/store/rivals.hpp"

#include <vector>

#include "server/store/columns.hpp"
#include "server/store/room_format.hpp"

namespace marienbad::store {

void count_rivals(Database& database, const Room& game) {
    const auto winner = game.result ? game.result->winner : std::nullopt;
    if (winner && game.person(Seat::first) != nullptr && game.person(Seat::second) != nullptr) {
        database.run(
            "INSERT INTO rivals (winner, loser, games) VALUES ($1, $2, 1)"
            " ON CONFLICT (winner, loser) DO UPDATE SET games = rivals.games + 1",
            {column(game.person_id(*winner)), column(game.person_id(other(*winner)))});
    }
}

void recount_rivals(Database& database) {
    std::vector<StoredRoom> rows;
    std::int64_t serial = 0;
    do {
        rows.clear();
        database.query(
            "SELECT serial, state, seat0, seat1 FROM games WHERE serial > $1 AND seat0 IS NOT NULL"
            " AND seat1 IS NOT NULL ORDER BY serial LIMIT 1000",
            {serial}, [&](const Row& row) {
                const auto person = [&](int at) { return Player{static_cast<PlayerId>(row.integer(at))}; };
                serial = row.integer(0);
                rows.push_back({{}, row.blob(1), {{person(2), person(3)}}});
            });
        for (const StoredRoom& row : rows) {
            try {
                count_rivals(database, unpack(row));
            } catch (const Damage&) {
                continue;  // History leaves it out too.
            }
        }
    } while (!rows.empty());
}

}  // namespace marienbad::store
