#pragma once

#include <span>

namespace marienbad::game {

/// A Glicko-2 rating, on the Elo-like scale that players see.
struct Rating {
    double value = 1500;
    double deviation = 350;
    double volatility = 0.06;
};

/// The leaderboard needs a deviation below `settled_deviation`, or else `settled_matches` matches. The deviation alone
/// would leave out a steady winner, because predictable results hardly reduce it.
inline constexpr double settled_deviation = 110;
inline constexpr int settled_matches = 12;

/// The next two limits stop a player from reaching the leaderboard by beating one accomplice over and over. A listed
/// player has had rated matches against this many different opponents.
inline constexpr int opponents_for_leaderboard = 4;
/// In any 24 hours, only this many matches between the same two players move their ratings.
inline constexpr int rated_matches_a_day_for_a_pair = 3;

struct Encounter {
    Rating opponent;
    double score = 0;  ///< 1 for a win, 0.5 for a draw, 0 for a loss.
};

/// The rating after one rating period that holds `encounters`, which must not be empty.
[[nodiscard]] Rating rated(const Rating& before, std::span<const Encounter> encounters);

}  // namespace marienbad::game
