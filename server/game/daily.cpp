#include "server/game/daily.hpp"

#include <algorithm>

#include "server/game/solver.hpp"

namespace marienbad::game {
namespace {

struct DailyKind {
    std::size_t rows = 0;
    int longest_row = 0;
    LastItem last = LastItem::loses;
    std::optional<int> max_take{};
};

/// From Monday to Sunday.
constexpr std::array<DailyKind, 7> daily_kinds{
    {{3, 6}, {3, 9}, {3, 8, LastItem::wins}, {4, 7}, {3, 9, LastItem::loses, 3}, {4, 8, LastItem::wins, 4}, {5, 7}}};

/// Whether the starter can win, but not by most moves, and the cap, if there is one, makes a difference.
bool is_worth_solving(const Rules& rules) {
    constexpr int fewest_items = 8;
    const std::size_t wins = winning_moves(rules, rules.start).size();
    return wins > 0 && 3 * wins <= legal_moves(rules, rules.start).size() && rules.start.items() >= fewest_items &&
           rules.start.rows().back() > rules.max_take.value_or(0) && rules.start != Rules{}.start;
}

}  // namespace

Rules draw_daily_rules(std::chrono::weekday day, Random& random) {
    // A good part of the boards of each kind will do, so a few draws are enough.
    constexpr int max_draws = 1000;
    const DailyKind& kind = daily_kinds.at(day.iso_encoding() - 1);
    Rules rules{.last = kind.last, .max_take = kind.max_take};
    std::vector<int> rows(kind.rows);
    for (int draw = 0; draw < max_draws && !is_worth_solving(rules); ++draw) {
        std::ranges::generate(rows, [&] { return random.between(1, kind.longest_row); });
        std::ranges::sort(rows);
        rules.start = Board(rows);
    }
    return rules;
}

}  // namespace marienbad::game
