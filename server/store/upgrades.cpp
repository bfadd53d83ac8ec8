#include <map>
#include <set>

#include "protocol/text.hpp"
#include "server/store/games.hpp"
#include "server/store/ratings.hpp"
#include "server/store/schema.hpp"
#include "server/store/table_records.hpp"
#include "server/store/tournaments.hpp"

namespace marienbad::store {
namespace {

/// Skips damaged rows, which are logged when something else reads them.
void scan_readable(Database& database, const std::string& table, const std::function<void(const Room&)>& each) {
    scan(database, table, [&](const StoredRoom& row) {
        if (const auto room = unpack_or_warn(row)) {
            each(*room);
        }
    });
}

bool is_between_known_people(const Room& game) {
    return std::ranges::all_of(game.person_ids().values, [](auto id) { return id.value_or(PlayerId{}) != PlayerId{}; });
}

/// Whether a rating has diverged. Volatility shows this for over a hundred matches, even if the value recovers.
bool has_blown_up(const row::Rating& rating) {
    const bool is_plausible = std::abs(rating.rating - game::Rating{}.value) < 3500 && rating.volatility < 0.3;
    return !is_plausible;  // NaN is not plausible either.
}

/// Replays every match in the history, to fill `matches` and to repair the ratings in a format 1 database. Such a
/// rating may have diverged after an upset, or have counted a deleted opponent as 1500. Those ratings are replaced, as
/// are all that they affected. The others stay as they are.
void replay_ratings(Database& database) {
    std::set<PlayerId> stored;
    std::set<PlayerId> wrong;
    for (const auto& rating : select<row::Rating>(database, "SELECT ratings.* FROM ratings")) {
        stored.insert(rating.player);
        if (has_blown_up(rating)) {
            wrong.insert(rating.player);
        }
    }
    const auto is_suspect = [&](PlayerId player) { return wrong.contains(player) || !stored.contains(player); };
    std::map<PlayerId, game::Rating> replayed;
    scan_readable(database, "games", [&](const Room& game) {
        if (game.game != 2 || !is<Match>(game.format) || !is_between_known_people(game)) {
            return;
        }
        const PlayerId one = game.person(Seat::first)->id;
        const PlayerId another = game.person(Seat::second)->id;
        const auto after =
            add_match(database, {game.code, {{one, another}}, game.score}, {{{replayed[one], replayed[another]}}});
        replayed[one] = after[Seat::first];
        replayed[another] = after[Seat::second];
        if (is_suspect(one) || is_suspect(another)) {
            wrong.insert({one, another});
        }
    });
    for (const PlayerId player : wrong) {
        const game::Rating& rating = replayed[player];
        database.run("UPDATE ratings SET rating = $2, deviation = $3, volatility = $4 WHERE player = $1", player,
                     rating.value, rating.deviation, rating.volatility);
    }
}

void upgrade_to_2(Database& database) {
    database.run("UPDATE players SET seen = created WHERE games = 0");
    scan_readable(database, "rooms",
                  [&](const Room& room) { update(database, room.code, &row::Room::host, room.host); });
    replay_ratings(database);
    scan_readable(database, "games", [&](const Room& game) {
        if (is_between_known_people(game)) {
            count_rivalry(database, game);
        }
    });
}

/// Fills in what the lists of games, the standings and the rolls of the open standing `tables` need.
void index_games(Database& database, const std::map<RoomCode, WallTime>& tables) {
    scan_readable(database, "games", [&](const Room& game) {
        const auto parent = game.format->parent(game);
        if (game.is_public || parent) {
            database.run("UPDATE games SET is_public = $3, parent = $4 WHERE code = $1 AND game = $2", game.code,
                         game.game, game.is_public, parent);
        }
        if (is<TournamentMatch>(game.format)) {
            count_mistakes(database, game);
        }
        // A house table that was closed and opened again has the same code, and a new record.
        const auto table = tables.find(game.code);
        if (table != tables.end() && table->second == game.created && game.counts_for_record() &&
            game.result->winner == Seat::first) {
            const auto finished = select<WallTime>(database, "SELECT finished FROM games WHERE code = $1 AND game = $2",
                                                   game.code, game.game);
            add_table_win(database, game.code, game.person_id(Seat::first).value(), finished.at(0));
        }
    });
}

void upgrade_to_3(Database& database) {
    std::map<RoomCode, WallTime> standing_tables;
    scan_readable(database, "rooms", [&](const Room& room) {
        if (room.format->is_standing()) {
            standing_tables.emplace(room.code, room.created);
        }
        for (const PlayerId player : room.waiting_list()) {
            insert(database, row::Waiting{room.code, player});
        }
    });
    index_games(database, standing_tables);
    database.run(R"(UPDATE tournaments SET deserted = 1
        WHERE status = 2 AND NOT EXISTS (SELECT 1 FROM entrants WHERE tournament = code))");
    database.run(R"(UPDATE matches SET (player0, player1, finished) =
        (SELECT seat0, seat1, finished FROM games WHERE games.code = matches.code AND game = 2))");
    database.run(R"(UPDATE ratings SET opponents = counted.opponents FROM (
        SELECT player, count(*) AS opponents FROM (
            SELECT player0 AS player, player1 FROM matches UNION SELECT player1, player0 FROM matches) pairs
        GROUP BY player) counted WHERE counted.player = ratings.player)");
    for (std::int64_t last = -1, before = 0; last != before;) {
        before = last;
        for (const auto& [id, name] : select<std::int64_t, std::string>(
                 database, "SELECT id, name FROM players WHERE id > $1 ORDER BY id LIMIT 10000", before)) {
            last = id;
            if (const bool is_ascii = protocol::length_of(name) == name.size(); !is_ascii) {
                update(database, id, &row::Player::folded_name, {protocol::folded(name)});
            }
        }
    }
}

}  // namespace

void upgrade_data(Database& database, std::int64_t from_version) {
    if (from_version < 2) {
        upgrade_to_2(database);
    }
    if (from_version < 3) {
        upgrade_to_3(database);
    }
}

}  // namespace marienbad::store
