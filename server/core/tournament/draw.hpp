#pragma once

// Who plays whom next. A draw takes values and has no state, so that it can be made on another thread.

#include <vector>

#include "server/core/tournament/scoreboard.hpp"
#include "server/game/matching.hpp"

namespace marienbad::core {

/// An entrant who could be paired now.
struct Contender {
    std::size_t number = 0;
    std::size_t place = 0;  ///< In the ranking.
    int points = 0;
    int byes = 0;
    std::vector<std::size_t> met;  ///< The numbers of those whom they are not to meet.
    Millis waited{};
};

/// Pairs are of places in the list of contenders.
struct Draw {
    game::Pairs pairs;
    std::optional<std::size_t> bye;
};

/// Those who are free and have had their pause, the best first.
[[nodiscard]] std::vector<Contender> contenders_in(const Tournament& tournament, const Scoreboard& scoreboard,
                                                   Instant now);

/// Pairs as many as can be without anybody meeting twice. Of those ways, it takes the one with the lowest player for
/// the bye among those who have had fewest, and then the least sum of squared differences in points.
[[nodiscard]] Draw draw_swiss(const std::vector<Contender>& contenders);

/// Pairs as many as can be without anybody meeting their last opponent, near ranks together; an odd one out is one who
/// has waited least. Last opponents who are left over meet again once they have waited a while, or at once if
/// `nobody_else` could come free.
[[nodiscard]] Draw draw_arena(const std::vector<Contender>& contenders, bool nobody_else);

}  // namespace marienbad::core
