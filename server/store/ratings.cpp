#include "server/store/ratings.hpp"

#include "server/store/schema.hpp"

namespace marienbad::store {
namespace {

/// How many rated matches these two players have had against each other since `time`, capped at the daily limit.
std::int64_t rated_meetings(Database& database, const PerSeat<PlayerId>& players, WallTime time) {
    constexpr std::string_view sql = R"(SELECT count(*) FROM (
        SELECT 1 FROM matches WHERE player0 = $1 AND player1 = $2 AND finished > $3 AND unrated IS NULL UNION ALL
        SELECT 1 FROM matches WHERE player0 = $2 AND player1 = $1 AND finished > $3 AND unrated IS NULL
        LIMIT $4) meetings)";
    return database.number(sql, players[Seat::first], players[Seat::second], time,
                           game::rated_matches_a_day_for_a_pair);
}

std::optional<protocol::Unrated> why_unrated(Database& database, const record::MatchRated& match) {
    // People and programs are kept apart when they are paired, but a person can become a program during the match.
    const auto [one, another] = match.players.values;
    if (database.number("SELECT count(DISTINCT program) FROM players WHERE id IN ($1, $2)", one, another) > 1) {
        return protocol::Unrated::program;
    }
    if (rated_meetings(database, match.players, match.at - std::chrono::days{1}) >=
        game::rated_matches_a_day_for_a_pair) {
        return protocol::Unrated::same_opponent;
    }
    return std::nullopt;
}

game::Rating rating_of(Database& database, PlayerId player) {
    const auto row = find<row::Rating>(database, player);
    return row ? game::Rating{row->rating, row->deviation, row->volatility} : game::Rating{};
}

}  // namespace

PerSeat<game::Rating> add_match(Database& database, const record::MatchRated& match,
                                const PerSeat<game::Rating>& before, std::optional<protocol::Unrated> unrated) {
    row::Match row{.code = match.room, .score = match.score, .finished = match.at};
    PerSeat<game::Rating> after;
    for (const Seat seat : game::both_seats) {
        const int lead = match.score[seat] - match.score[other(seat)];
        const game::Encounter encounter{before[other(seat)], lead == 0 ? 0.5 : static_cast<double>(lead > 0)};
        after[seat] = unrated ? before[seat] : game::rated(before[seat], {&encounter, 1});
        row.player[seat] = match.players[seat];
        row.before[seat] = before[seat].value;
        row.after[seat] = after[seat].value;
    }
    if (unrated) {
        row.unrated = name_of(*unrated);
    }
    insert(database, row);
    return after;
}

void rate_match(Database& database, const record::MatchRated& match) {
    if (database.engine() == Engine::postgres) {  // Another node may be rating one of the two players.
        database.run("SELECT pg_advisory_xact_lock($1)", Lock::ratings);
    }
    const auto unrated = why_unrated(database, match);
    const bool is_first_meeting = rated_meetings(database, match.players, WallTime::min()) == 0;
    const auto [one, another] = match.players.values;
    const auto after =
        add_match(database, match, {{{rating_of(database, one), rating_of(database, another)}}}, unrated);
    if (unrated) {
        return;
    }
    for (const Seat seat : game::both_seats) {
        database.run(R"(INSERT INTO ratings (player, rating, deviation, volatility, matches, opponents)
            SELECT id, $2, $3, $4, 1, $5 FROM players WHERE id = $1 ON CONFLICT (player) DO UPDATE SET rating = $2,
            deviation = $3, volatility = $4, matches = ratings.matches + 1, opponents = ratings.opponents + $5)",
                     match.players[seat], after[seat].value, after[seat].deviation, after[seat].volatility,
                     is_first_meeting);
    }
}

}  // namespace marienbad::store
