#include "server/store/ratings.hpp"

#include <cmath>
#include <map>
#include <set>
#include <vector>

#include "server/store/columns.hpp"
#include "server/store/room_format.hpp"
#include "server/store/schema.hpp"
#include "server/store/sql_reader.hpp"

namespace marienbad::store {
namespace {

/// The volatility gives a blown-up rating away for over a hundred matches, wherever its value has wandered.
bool has_blown_up(const game::Rating& rating) {
    const bool is_plausible = std::abs(rating.value - game::Rating{}.value) < 3500 && rating.volatility < 0.3;
    return !is_plausible;  // As NaN is not.
}

/// The next matches that ended after the game `serial`, which it moves on. Null at the end.
std::optional<std::vector<core::record::MatchRated>> next_matches(Database& database, std::int64_t& serial) {
    std::optional<std::vector<core::record::MatchRated>> matches;
    database.query(
        "SELECT serial, code, seat0, seat1, state FROM games WHERE serial > $1 AND game = 2"
        " AND seat0 IS NOT NULL AND seat1 IS NOT NULL ORDER BY serial LIMIT 10000",
        {serial}, [&](const Row& row) {
            serial = row.integer(0);
            auto& found = matches ? *matches : matches.emplace();
            const PerSeat<PlayerId> players{
                {static_cast<PlayerId>(row.integer(2)), static_cast<PlayerId>(row.integer(3))}};
            try {
                const Room room = unpack({{static_cast<std::uint64_t>(row.integer(1))},
                                          row.blob(4),
                                          {{{{players.values[0]}, {players.values[1]}}}}});
                if (is<Match>(room.format)) {
                    found.push_back({room.code, players, room.score});
                }
            } catch (const Damage&) {
                return;  // Whoever reads that game logs it.
            }
        });
    return matches;
}

using Ratings = PerSeat<game::Rating>;

Ratings ratings_after(const core::record::MatchRated& match, const Ratings& before) {
    Ratings after;
    for (const Seat seat : game::both_seats) {
        const int lead = match.score[seat] - match.score[other(seat)];
        const game::Encounter encounter{before[other(seat)], lead == 0 ? 0.5 : static_cast<double>(lead > 0)};
        after[seat] = game::rated(before[seat], {&encounter, 1});
    }
    return after;
}

/// Names only the columns of format 2, because the migration to that format uses it too.
void insert_match(Database& database, const core::record::MatchRated& match, const Ratings& before,
                  const Ratings& after) {
    database.run(R"(INSERT INTO matches (code, score0, score1, before0, after0, before1, after1)
                    VALUES ($1, $2, $3, $4, $5, $6, $7))",
                 {column(match.room), column(match.score.values[0]), column(match.score.values[1]),
                  before.values[0].value, after.values[0].value, before.values[1].value, after.values[1].value});
}

/// How many of these two players' matches against each other have moved their ratings since `time`. It stops counting
/// at the daily limit.
std::int64_t rated_meetings(Database& database, const PerSeat<PlayerId>& players, WallTime time) {
    return database.number(
        R"(SELECT count(*) FROM (
               SELECT 1 FROM matches WHERE player0 = $1 AND player1 = $2 AND finished > $3 AND unrated IS NULL
               UNION ALL
               SELECT 1 FROM matches WHERE player0 = $2 AND player1 = $1 AND finished > $3 AND unrated IS NULL
               LIMIT $4) meetings)",
        {column(players.values[0]), column(players.values[1]), column(time),
         column(game::rated_matches_a_day_for_a_pair)});
}

std::optional<protocol::Unrated> why_unrated(Database& database, const core::record::MatchRated& match) {
    // People and programs are kept apart when they are paired, but a person can become a program during the match.
    if (database.number("SELECT count(DISTINCT program) FROM players WHERE id IN ($1, $2)",
                        {column(match.players.values[0]), column(match.players.values[1])}) > 1) {
        return protocol::Unrated::program;
    }
    if (rated_meetings(database, match.players, match.at - std::chrono::days{1}) >=
        game::rated_matches_a_day_for_a_pair) {
        return protocol::Unrated::same_opponent;
    }
    return std::nullopt;
}

}  // namespace

void write(Database& database, const core::record::MatchRated& match) {
    if (database.engine() == Engine::postgres) {  // Another node may be rating one of the two.
        database.run("SELECT pg_advisory_xact_lock($1)", {static_cast<std::int64_t>(Lock::ratings)});
    }
    SqlReader reader(database);
    const auto [one, another] = match.players.values;
    const auto unrated = why_unrated(database, match);
    const bool is_first_meeting = rated_meetings(database, match.players, WallTime::min()) == 0;
    const Ratings before{{reader.rating(one), reader.rating(another)}};
    const Ratings after = unrated ? before : ratings_after(match, before);
    insert_match(database, match, before, after);
    database.run("UPDATE matches SET player0 = $2, player1 = $3, finished = $4, unrated = $5 WHERE code = $1",
                 {column(match.room), column(one), column(another), column(match.at),
                  unrated ? Value{name_of(*unrated)} : Value{}});
    if (unrated) {
        return;
    }
    for (const Seat seat : game::both_seats) {
        database.run(R"(INSERT INTO ratings (player, rating, deviation, volatility, matches, opponents)
                        SELECT id, $2, $3, $4, 1, $5 FROM players WHERE id = $1
                        ON CONFLICT (player) DO UPDATE SET rating = $2, deviation = $3, volatility = $4,
                            matches = ratings.matches + 1, opponents = ratings.opponents + $5)",
                     {column(match.players[seat]), after[seat].value, after[seat].deviation, after[seat].volatility,
                      column(is_first_meeting)});
    }
}

void replay_ratings(Database& database) {
    std::set<PlayerId> stored;
    std::set<PlayerId> wrong;
    database.query("SELECT player, rating, deviation, volatility FROM ratings", {}, [&](const Row& row) {
        const auto player = static_cast<PlayerId>(row.integer(0));
        stored.insert(player);
        if (has_blown_up({row.real(1), row.real(2), row.real(3)})) {
            wrong.insert(player);
        }
    });
    const auto is_suspect = [&](PlayerId player) { return wrong.contains(player) || !stored.contains(player); };
    std::map<PlayerId, game::Rating> replayed;
    for (std::int64_t serial = 0; const auto matches = next_matches(database, serial);) {
        for (const core::record::MatchRated& match : *matches) {
            const auto [one, another] = match.players.values;
            const Ratings before{{replayed[one], replayed[another]}};
            const Ratings after = ratings_after(match, before);
            insert_match(database, match, before, after);
            replayed[one] = after.values[0];
            replayed[another] = after.values[1];
            if (is_suspect(one) || is_suspect(another)) {
                wrong.insert({one, another});
            }
        }
    }
    for (const PlayerId player : wrong) {
        const game::Rating& rating = replayed[player];
        database.run("UPDATE ratings SET rating = $2, deviation = $3, volatility = $4 WHERE player = $1",
                     {column(player), rating.value, rating.deviation, rating.volatility});
    }
}

}  // namespace marienbad::store
