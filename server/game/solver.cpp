#include "server/game/solver.hpp"

#include <algorithm>

namespace marienbad::game {
namespace {

/// Under a cap of k, a row behaves like one of its size modulo k + 1.
unsigned period(const Rules& rules) {
    return static_cast<unsigned>(rules.max_take.value_or(max_row_size)) + 1;
}

unsigned nim_sum(const Rules& rules, const Board& board) {
    unsigned sum = 0;
    for (const unsigned size : board.rows()) {
        sum ^= size % period(rules);
    }
    return sum;
}

}  // namespace

bool mover_wins(const Rules& rules, const Board& board) {
    const bool balanced = nim_sum(rules, board) == 0;
    const bool only_ones = std::ranges::all_of(board.rows(), [&](unsigned size) { return size % period(rules) <= 1; });
    return rules.last == LastItem::loses && only_ones ? balanced : !balanced;
}

std::vector<Move> winning_moves(const Rules& rules, const Board& board) {
    std::vector<Move> moves;
    const unsigned sum = nim_sum(rules, board);
    for (std::size_t row = 0; row < board.rows().size(); ++row) {
        const unsigned size = board.rows()[row];
        // A lost position has a nim-sum of 0 or 1, so only two values are worth trying for each row.
        for (const unsigned target_sum : {0U, 1U}) {
            const unsigned value = size % period(rules);
            const unsigned target = value ^ sum ^ target_sum;
            if (target >= period(rules)) {
                continue;
            }
            const unsigned take = (value + period(rules) - target) % period(rules);
            const Move move{static_cast<std::uint8_t>(row), static_cast<std::uint8_t>(take)};
            if (take >= 1 && take <= size && !mover_wins(rules, board.after(move))) {
                moves.push_back(move);
            }
        }
    }
    return moves;
}

}  // namespace marienbad::game
