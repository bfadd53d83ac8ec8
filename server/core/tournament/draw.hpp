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
    /// The numbers of the entrants to avoid: all past opponents, or in an arena the last.
    std::vector<std::size_t> met;
    Millis waited{};
};

/// `pairs` and `bye` hold indexes into the list of contenders.
struct Draw {
    game::Pairs pairs;
    std::optional<std::size_t> bye;
};

/// The active entrants who are not playing and whose break is over, best first.
[[nodiscard]] std::vector<Contender> contenders_in(const Tournament& tournament, const Scoreboard& scoreboard,
                                                   Instant now);

/// Pairs as many players as possible with no repeated opponents. The bye goes to the lowest-ranked player among those
/// with the fewest byes. After that, it minimises the sum of squared differences in points.
[[nodiscard]] Draw draw_swiss(const std::vector<Contender>& contenders);

/// Pairs as many players as possible, close in rank and never with their last opponent. With an odd number, the player
/// who has waited least is left out. Leftover players do meet their last opponent again after a few seconds, or at once
/// if `all_are_free` is set, which means that no other entrant could become free.
[[nodiscard]] Draw draw_arena(const std::vector<Contender>& contenders, bool all_are_free);

}  // namespace marienbad::core
