#include "server/store/games.hpp"

#include "server/store/players.hpp"

namespace marienbad::store {
namespace {

using MaybePlayer = std::optional<row::Player>;
using GameRow = std::tuple<row::Game, MaybePlayer, MaybePlayer, std::optional<row::Match>>;

std::vector<GameRow> select_games(Database& database, const std::string& where, const auto&... parameters) {
    const std::string sql = R"(SELECT games.*, p0.*, p1.*, matches.* FROM games
        LEFT JOIN players p0 ON p0.id = seat0 LEFT JOIN players p1 ON p1.id = seat1
        LEFT JOIN matches ON matches.code = games.code WHERE )";
    return select<row::Game, MaybePlayer, MaybePlayer, std::optional<row::Match>>(database, sql + where, parameters...);
}

std::optional<PastGame> game_from(const GameRow& row) {
    const auto& [game, first, second, match] = row;
    auto room = unpack_or_warn(stored_room(game, first, second));
    if (!room || !room->result) {
        return std::nullopt;
    }
    PastGame past{game.serial, std::move(*room), game.finished};
    for (const Seat seat : game::both_seats) {
        if (auto* person = get_if<Player>(&past.room.seats[seat]); person != nullptr && person->deleted) {
            person->id = {};
        }
        if (match) {
            past.match_score = match->score;
            past.ratings[seat] = {match->before[seat], match->after[seat]};
            past.unrated = protocol::from_name<protocol::Unrated>(match->unrated.value_or(""));
        }
    }
    return past;
}

/// Reads up to `most` games. `where` takes `key`, the serial that the games must be below, and a limit, as $1 to $3.
/// Any `more` parameters follow those.
std::vector<PastGame> page_of_games(Database& database, const std::string& where, const auto& key, std::int64_t before,
                                    std::size_t most, const auto&... more) {
    std::vector<PastGame> games;
    // Each further query makes up for games that could not be unpacked, so that only the last page is short.
    for (std::size_t wanted = most; wanted > 0;) {
        const auto rows = select_games(database, where, key, before, wanted, more...);
        for (const GameRow& row : rows) {
            before = get<row::Game>(row).serial;
            if (auto past = game_from(row)) {
                games.push_back(std::move(*past));
            }
        }
        wanted = rows.size() < wanted ? 0 : most - games.size();
    }
    return games;
}

}  // namespace

std::vector<PastGame> games_of(Database& database, PlayerId id, std::int64_t before, std::size_t most) {
    const std::string where = R"(serial IN (
        SELECT serial FROM (SELECT serial FROM games WHERE seat0 = $1 AND serial < $2 ORDER BY serial DESC LIMIT $3) a
        UNION ALL
        SELECT serial FROM (SELECT serial FROM games WHERE seat1 = $1 AND serial < $2 ORDER BY serial DESC LIMIT $3) b
        ) ORDER BY serial DESC LIMIT $3)";
    return page_of_games(database, where, id, before, most);
}

std::vector<PastGame> games_under(Database& database, RoomCode code, std::int64_t before, std::size_t most) {
    if (database.number("SELECT 1 FROM games WHERE parent = $1 LIMIT 1", code) != 0) {
        return page_of_games(database, "parent = $1 AND serial < $2 ORDER BY serial DESC LIMIT $3", code, before, most);
    }
    // The index on a room's code is in order of the game's number, so the serial is converted to that number.
    // `serial + 0` keeps the planner from choosing the index on the serial instead.
    const std::string where = R"(games.code = $1 AND serial + 0 < $2
        AND game < coalesce((SELECT g.game FROM games g WHERE g.serial = $2 AND g.code = $1), 2147483647)
        ORDER BY game DESC LIMIT $3)";
    return page_of_games(database, where, code, before, most);
}

std::vector<PastGame> games_of_entrant(Database& database, RoomCode tournament, PlayerId id, std::int64_t before,
                                       std::size_t most) {
    // An entrant's games are in the order of their pairings. Two more pairings are read than games are wanted,
    // because the one under way and the one at which the last page ended may have no game for this page.
    const auto rooms_at = [](const std::string& seat) {
        return "SELECT room FROM (SELECT room FROM pairings WHERE tournament = $1 AND " + seat + R"( = $4
            AND room IS NOT NULL AND serial <= coalesce((SELECT p.serial FROM games g
                JOIN pairings p ON p.room = g.code WHERE g.serial = $2), 9223372036854775807)
            ORDER BY serial DESC LIMIT CAST($3 AS BIGINT) + 2) latest)";
    };
    const std::string where = "games.code IN (" + rooms_at("player0") + " UNION ALL " + rooms_at("player1") +
                              ") AND serial + 0 < $2 ORDER BY serial + 0 DESC LIMIT $3";
    return page_of_games(database, where, tournament, before, most, id);
}

std::vector<PastGame> public_games(Database& database, std::int64_t before, std::size_t most) {
    // The operator can hide a tournament after its games have been played. `$1` is false.
    const std::string where = R"(games.is_public = 1 AND serial < $2 AND serial >= $4
        AND NOT EXISTS (SELECT 1 FROM tournaments t WHERE t.code = parent AND t.is_public = $1)
        ORDER BY serial DESC LIMIT $3)";
    return page_of_games(database, where, false, before, most, public_horizon(database, before));
}

std::int64_t public_horizon(Database& database, std::int64_t before) {
    return database.number(
        "SELECT serial FROM games WHERE is_public = 1 AND serial < $1 ORDER BY serial DESC LIMIT 1 OFFSET 999", before);
}

void read_aliases(Database& database, Room& game) {
    auto* match = get_if<TournamentMatch>(&game.format);
    if (match == nullptr) {
        return;
    }
    constexpr std::string_view sql =
        "SELECT player, alias FROM entrants WHERE tournament = $1 AND player IN ($2, $3) AND alias <> ''";
    for (const auto& [player, alias] : select<PlayerId, std::string>(
             database, sql, match->tournament, game.person_id(Seat::first), game.person_id(Seat::second))) {
        match->aliases[game.seat_of(player).value()] = alias;
    }
}

std::optional<PastGame> past_game(Database& database, RoomCode code, std::int64_t number) {
    const auto row = first_of(select_games(database, "games.code = $1 AND game = $2", code, number));
    auto past = row ? game_from(*row) : std::nullopt;
    if (past) {
        read_aliases(database, past->room);
    }
    return past;
}

std::vector<StoredRoom> packed_games_in(Database& database, RoomCode match) {
    std::vector<StoredRoom> games;
    for (const auto& [state, first, second] :
         select<Blob, PlayerId, PlayerId>(database, "SELECT state, seat0, seat1 FROM games WHERE code = $1", match)) {
        games.push_back({match, state.bytes, {{{{first}, {second}}}}});
    }
    return games;
}

int last_game_in(Database& database, RoomCode code) {
    return static_cast<int>(database.number("SELECT max(game) FROM games WHERE code = $1", code));
}

int wins_against(Database& database, PlayerId winner, PlayerId loser) {
    return static_cast<int>(
        database.number("SELECT games FROM rivals WHERE winner = $1 AND loser = $2", winner, loser));
}

void add_game(Database& database, Room game, WallTime finished) {
    require(game.result.has_value(), "a past game has a result");
    game.host.reset();
    game.banned.clear();
    game.address_group = {};
    if (is<Table>(game.format)) {
        game.format = Table{};
    } else if (auto* match = get_if<TournamentMatch>(&game.format)) {
        match->aliases = {};
    }
    insert(database, row::Game{0,
                               game.code,
                               game.game,
                               game.person_ids(),
                               finished,
                               {pack(game)},
                               game.is_public,
                               game.format->parent(game)});
    count_rivalry(database, game);
    // A lesson is meant to be failed until it is understood, so it is neither a win nor a loss.
    const auto winner = is<Lesson>(game.format) ? std::nullopt : game.result->winner;
    for (const Seat seat : game::both_seats) {
        if (const auto player = game.person_id(seat)) {
            database.run("UPDATE players SET games = games + 1, wins = wins + $2, losses = losses + $3 WHERE id = $1",
                         *player, winner == seat, winner == other(seat));
        }
    }
}

void count_rivalry(Database& database, const Room& game) {
    const auto winner = game.result ? game.result->winner : std::nullopt;
    if (winner && game.person(Seat::first) != nullptr && game.person(Seat::second) != nullptr) {
        insert(database, row::Rivalry{game.person(*winner)->id, game.person(other(*winner))->id, 1},
               "ON CONFLICT (winner, loser) DO UPDATE SET games = rivals.games + 1");
    }
}

void scan(Database& database, const std::string& table, const std::function<void(const StoredRoom&)>& each) {
    const std::string key = table == "games" ? "serial" : "code";
    const std::string sql = "SELECT " + key + ", code, state, seat0, seat1 FROM " + table + " WHERE " + key +
                            " > $1 ORDER BY 1 LIMIT 10000";
    for (std::int64_t last = -1, before = 0; last != before;) {
        before = last;
        for (const auto& [number, code, state, first, second] :
             select<std::int64_t, RoomCode, Blob, PlayerId, PlayerId>(database, sql, before)) {
            last = number;
            each({code, state.bytes, {{{{first}, {second}}}}});
        }
    }
}

}  // namespace marienbad::store
