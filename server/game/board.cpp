#include "server/game/board.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace marienbad::game {

Board::Board(std::span<const int> rows) {
    if (rows.size() > max_rows) {
        throw std::invalid_argument("a board has too many rows");
    }
    for (const int size : rows) {
        if (size < 0 || size > max_row_size) {
            throw std::invalid_argument("a row has an impossible size");
        }
        rows_[count_++] = static_cast<std::uint8_t>(size);
    }
}

std::vector<int> Board::to_vector() const {
    return {rows().begin(), rows().end()};
}

int Board::items() const {
    return std::accumulate(rows_.begin(), rows_.end(), 0);
}

Board Board::after(Move move) const {
    Board next = *this;
    next.rows_.at(move.row) -= move.take;
    return next;
}

std::optional<Illegal> why_illegal(const Rules& rules, const Board& board, std::int64_t row, std::int64_t take) {
    if (row < 0 || row >= std::ssize(board.rows())) {
        return Illegal::no_such_row;
    }
    const int left = board.rows()[static_cast<std::size_t>(row)];
    if (left == 0) {
        return Illegal::row_empty;
    }
    if (take < 1) {
        return Illegal::takes_nothing;
    }
    if (take > left) {
        return Illegal::more_than_row;
    }
    if (take > rules.max_take.value_or(max_row_size)) {
        return Illegal::more_than_cap;
    }
    return std::nullopt;
}

std::vector<Move> legal_moves(const Rules& rules, const Board& board) {
    std::vector<Move> moves;
    for (std::size_t row = 0; row < board.rows().size(); ++row) {
        const int most = std::min<int>(board.rows()[row], rules.max_take.value_or(max_row_size));
        for (int take = 1; take <= most; ++take) {
            moves.push_back({static_cast<std::uint8_t>(row), static_cast<std::uint8_t>(take)});
        }
    }
    return moves;
}

}  // namespace marienbad::game
