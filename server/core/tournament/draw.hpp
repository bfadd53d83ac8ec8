#pragma once

// A draw decides who plays whom next in a tournament. It works on copies, so that it can run on another thread.

#include <vector>

#include "server/core/tournament/scoreboard.hpp"
#include "server/game/matching.hpp"

namespace marienbad::core {

/// An entrant who could be paired now.
struct Contender {
    std::size_t number = 0;
    std::size_t place = 0;  ///< The entrant's position in the ranking.
    int points = 0;
    int byes = 0;
    /// The numbers of past opponents, oldest first. In an arena, only the most recent.
    std::vector<std::size_t> met;
    Millis waited{};
};

/// `pairs` and `byes` hold indexes into the list of contenders.
struct Draw {
    game::Pairs pairs;
    std::vector<std::size_t> byes{};
};

/// The active entrants who are there, are not playing and whose break is over, best first.
[[nodiscard]] std::vector<Contender> contenders_in(const Tournament& tournament, const Scoreboard& scoreboard,
                                                   Instant now);

/// Pairs as many players as possible with no repeated opponents. One who is left over is the lowest-ranked among those
/// with the fewest byes. After that, it minimises the sum of squared differences in points. But if `rounds_left` are
/// enough for everybody to meet, it chooses a round that keeps that possible. Whoever is not paired gets a bye.
[[nodiscard]] Draw draw_swiss(const std::vector<Contender>& contenders, int rounds_left);

/// Pairs as many players as possible, never with their last opponent. It prefers opponents who are close in rank and
/// have not met lately. With an odd number, the player who has waited least is left out. Leftover players do meet their
/// last opponent again after a while, or at once if `all_are_free` is set, which means that no other entrant could
/// become free.
[[nodiscard]] Draw draw_arena(const std::vector<Contender>& contenders, bool all_are_free);

}  // namespace marienbad::core
