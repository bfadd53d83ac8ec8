#include "server/store/ratings.hpp"

#include <cmath>
#include <map>
#include <set>
#include <vector>

#include "server/store/columns.hpp"
#include "server/store/room_format.hpp"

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
            const core::PerSeat<core::PlayerId> players{
                {static_cast<core::PlayerId>(row.integer(2)), static_cast<core::PlayerId>(row.integer(3))}};
            try {
                const core::Room room = unpack({{static_cast<std::uint64_t>(row.integer(1))},
                                                row.blob(4),
                                                {{{{players.values[0]}, {players.values[1]}}}}});
                if (core::is<core::Match>(room.format)) {
                    found.push_back({room.code, players, room.score});
                }
            } catch (const Damage&) {
                return;  // Whoever reads that game logs it.
            }
        });
    return matches;
}

}  // namespace

core::PerSeat<game::Rating> rate_match(Database& database, const core::record::MatchRated& match,
                                       const core::PerSeat<game::Rating>& before) {
    core::PerSeat<game::Rating> after;
    for (const core::Seat seat : game::both_seats) {
        const int lead = match.score[seat] - match.score[other(seat)];
        const game::Encounter encounter{before[other(seat)], lead == 0 ? 0.5 : static_cast<double>(lead > 0)};
        after[seat] = game::rated(before[seat], {&encounter, 1});
    }
    database.run("INSERT INTO matches VALUES ($1, $2, $3, $4, $5, $6, $7)",
                 {column(match.room), std::int64_t{match.score.values[0]}, std::int64_t{match.score.values[1]},
                  before.values[0].value, after.values[0].value, before.values[1].value, after.values[1].value});
    return after;
}

void replay_ratings(Database& database) {
    std::set<core::PlayerId> stored;
    std::set<core::PlayerId> wrong;
    database.query("SELECT player, rating, deviation, volatility FROM ratings", {}, [&](const Row& row) {
        const auto player = static_cast<core::PlayerId>(row.integer(0));
        stored.insert(player);
        if (has_blown_up({row.real(1), row.real(2), row.real(3)})) {
            wrong.insert(player);
        }
    });
    const auto is_suspect = [&](core::PlayerId player) { return wrong.contains(player) || !stored.contains(player); };
    std::map<core::PlayerId, game::Rating> replayed;
    for (std::int64_t serial = 0; const auto matches = next_matches(database, serial);) {
        for (const core::record::MatchRated& match : *matches) {
            const auto [one, another] = match.players.values;
            const auto after = rate_match(database, match, {{replayed[one], replayed[another]}});
            replayed[one] = after.values[0];
            replayed[another] = after.values[1];
            if (is_suspect(one) || is_suspect(another)) {
                wrong.insert({one, another});
            }
        }
    }
    for (const core::PlayerId player : wrong) {
        const game::Rating& rating = replayed[player];
        database.run("UPDATE ratings SET rating = $2, deviation = $3, volatility = $4 WHERE player = $1",
                     {column(player), rating.value, rating.deviation, rating.volatility});
    }
}

}  // namespace marienbad::store
