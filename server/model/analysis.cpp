#include "server/model/analysis.hpp"

#include <algorithm>

#include "server/game/solver.hpp"
#include "server/model/views.hpp"

namespace marienbad::model {
namespace {

/// Of the winning moves, the one that takes most: it leaves the simplest position.
std::optional<game::Move> clearest_win(const game::Rules& rules, const game::Board& board) {
    const auto wins = game::winning_moves(rules, board);
    return wins.empty() ? std::nullopt : std::optional{std::ranges::max(wins, {}, &game::Move::take)};
}

}  // namespace

protocol::Analysis analyse(const PastGame& past) {
    const Room& finished = past.room;
    require(finished.result.has_value(), "a past game has a result");
    protocol::Analysis analysis{.room = finished.code.str(),
                                .game = finished.game,
                                .rules = view::rules(finished.rules),
                                .players = view::players(finished),
                                .result = view::result(*finished.result),
                                .match = view::match_result(past)};
    game::Board board = finished.rules.start;
    Seat mover = finished.starter;
    for (const game::Move move : finished.moves) {
        const auto win = clearest_win(finished.rules, board);
        board = board.after(move);
        const bool losing = game::mover_wins(finished.rules, board);
        protocol::AnalysedMove judged{.seat = view::seat(mover), .row = move.row, .take = move.take};
        judged.favoured = view::seat(losing ? other(mover) : mover);
        if (win && losing) {
            judged.mistake = true;
            judged.better = protocol::Take{win->row, win->take};
        }
        analysis.moves.push_back(judged);
        mover = other(mover);
    }
    return analysis;
}

protocol::Evaluation evaluate(const Room& room) {
    protocol::Evaluation evaluation{room.code.str(), room.version};
    game::Board board = room.rules.start;
    for (std::size_t ply = 0; ply <= room.moves.size(); ++ply) {
        board = ply == 0 ? board : board.after(room.moves[ply - 1]);
        const Seat mover = room.mover_of(ply);
        evaluation.favoured.push_back(view::seat(game::mover_wins(room.rules, board) ? mover : other(mover)));
    }
    return evaluation;
}

protocol::Advice advise(const Room& room, int earlier) {
    const auto win = clearest_win(room.rules, room.board);
    protocol::Advice advice{.room = room.code.str(), .winning = win.has_value()};
    if (win && earlier >= 1) {
        advice.leave = room.board.after(*win).to_vector();
    }
    if (win && earlier >= fullest_hint) {
        advice.move = protocol::Take{win->row, win->take};
    }
    if (!win && earlier >= 1) {
        const auto rows = room.board.to_vector();
        advice.stall = protocol::Take{static_cast<int>(std::ranges::max_element(rows) - rows.begin()), 1};
    }
    return advice;
}

}  // namespace marienbad::model
