#include "server/game/bots.hpp"

#include <algorithm>

#include "server/game/solver.hpp"

namespace marienbad::game {
namespace {

constexpr int hard_mistake_percent = 10;
constexpr int hard_is_perfect_below = 7;  ///< Items on the board.

bool is_simple_position(const Board& board) {
    std::vector<int> rows = board.to_vector();
    std::erase(rows, 0);
    return rows.size() <= 2 || std::ranges::max(rows) == 1;
}

bool recognises_win(BotLevel level, const Board& left) {
    if (level == BotLevel::easy) {
        return left.items() <= 1;
    }
    return level != BotLevel::medium || is_simple_position(left);
}

/// Any move, except taking the last item when there is a choice.
Move random_move(const Rules& rules, const Board& board, Random& random) {
    std::vector<Move> moves = legal_moves(rules, board);
    if (moves.size() > 1) {
        std::erase_if(moves, [&](Move move) { return move.take == board.items(); });
    }
    return random.pick(moves);
}

int losing_replies(const Rules& rules, const Board& board) {
    int replies = 0;
    for (const int size : board.rows()) {
        replies += std::min(size, rules.max_take.value_or(max_row_size));
    }
    return replies - static_cast<int>(winning_moves(rules, board).size());
}

Move trickiest_move(const Rules& rules, const Board& board, Random& random) {
    std::vector<Move> best;
    int most = -1;
    for (const Move move : legal_moves(rules, board)) {
        const int traps = losing_replies(rules, board.after(move));
        if (traps > most) {
            most = traps;
            best.clear();
        }
        if (traps == most) {
            best.push_back(move);
        }
    }
    return random.pick(best);
}

}  // namespace

Move choose_move(BotLevel level, const Rules& rules, const Board& board, Random& random) {
    std::vector<Move> wins = winning_moves(rules, board);
    std::erase_if(wins, [&](Move move) { return !recognises_win(level, board.after(move)); });
    const bool errs =
        level == BotLevel::hard && board.items() >= hard_is_perfect_below && random.percent(hard_mistake_percent);
    if (!wins.empty() && !errs) {
        return random.pick(wins);
    }
    return level == BotLevel::perfect ? trickiest_move(rules, board, random) : random_move(rules, board, random);
}

}  // namespace marienbad::game
