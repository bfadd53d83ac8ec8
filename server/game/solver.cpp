#include "server/game/solver.hpp"

namespace marienbad::game {
namespace {

/// If a move may take at most k items, a row plays like a row of its size modulo k + 1. That is its nim value.
unsigned period(const Rules& rules) {
    return static_cast<unsigned>(rules.max_take.value_or(max_row_size)) + 1;
}

/// The two facts about a position that decide who wins it.
struct Summary {
    unsigned nim_sum = 0;
    int large_rows = 0;  ///< Rows whose nim value is more than 1.

    [[nodiscard]] Summary with(unsigned value) const { return {nim_sum ^ value, large_rows + (value > 1 ? 1 : 0)}; }
    [[nodiscard]] Summary without(unsigned value) const { return {nim_sum ^ value, large_rows - (value > 1 ? 1 : 0)}; }
    [[nodiscard]] bool mover_wins(LastItem last) const {
        return (nim_sum == 0) == (last == LastItem::loses && large_rows == 0);
    }
};

Summary summary_of(const Rules& rules, const Board& board) {
    Summary summary;
    for (const unsigned size : board.rows()) {
        summary = summary.with(nim_value(rules, size));
    }
    return summary;
}

}  // namespace

unsigned nim_value(const Rules& rules, unsigned size) {
    return size < period(rules) ? size : size % period(rules);
}

bool mover_wins(const Rules& rules, const Board& board) {
    return summary_of(rules, board).mover_wins(rules.last);
}

std::vector<Move> winning_moves(const Rules& rules, const Board& board) {
    std::vector<Move> moves;
    const Summary whole = summary_of(rules, board);
    for (std::size_t row = 0; row < board.rows().size(); ++row) {
        const unsigned size = board.rows()[row];
        const unsigned value = nim_value(rules, size);
        const Summary others = whole.without(value);
        // A lost position has a nim-sum of 0 or 1, so only two values are worth trying for each row.
        for (const unsigned target : {others.nim_sum, others.nim_sum ^ 1U}) {
            if (target < period(rules) && target != value && !others.with(target).mover_wins(rules.last)) {
                const unsigned take = target < value ? value - target : value + period(rules) - target;
                if (take <= size) {
                    moves.push_back({static_cast<std::uint8_t>(row), static_cast<std::uint8_t>(take)});
                }
            }
        }
    }
    return moves;
}

}  // namespace marienbad::game
