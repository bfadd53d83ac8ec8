#include "server/game/match.hpp"

#include <algorithm>

#include "server/game/solver.hpp"

namespace marienbad::game {

Rules draw_match_rules(Random& random, BoardRange range, Rules rules) {
    // About one random board in sixteen is lost for the starter, so the chance of finding none is below 1e-27.
    constexpr int max_draws = 1000;
    const bool starter_wins = random.percent(50);
    std::vector<int> rows(static_cast<std::size_t>(random.between(range.fewest_rows, range.most_rows)));
    for (int draw = 0; draw < max_draws; ++draw) {
        std::ranges::generate(rows, [&] { return random.between(1, range.longest_row); });
        std::ranges::sort(rows);
        rules.start = Board(rows);
        const bool leaves_a_choice = rows.back() > 1;
        if (leaves_a_choice && mover_wins(rules, rules.start) == starter_wins) {
            break;
        }
    }
    return rules;
}

}  // namespace marienbad::game
