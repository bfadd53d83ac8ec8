#include "server/model/analysis.hpp"

#include <algorithm>
#include <utility>

#include "server/game/solver.hpp"
#include "server/model/views.hpp"

namespace marienbad::model {
namespace {

/// Of the winning moves, the one that takes most: it leaves the simplest position.
std::optional<game::Move> clearest_win(const game::Rules& rules, const game::Board& board) {
    const auto wins = game::winning_moves(rules, board);
    return wins.empty() ? std::nullopt : std::optional{std::ranges::max(wins, {}, &game::Move::take)};
}

std::vector<protocol::AnalysedMove> judge_moves(const Room& room) {
    std::vector<protocol::AnalysedMove> moves;
    moves.reserve(room.moves.size());
    game::Board board = room.rules.start;
    for (const game::Move move : room.moves) {
        const Seat mover = room.mover_of(moves.size());
        const game::Board before = std::exchange(board, board.after(move));
        const bool losing = game::mover_wins(room.rules, board);
        protocol::AnalysedMove judged{.seat = view::seat(mover), .row = move.row, .take = move.take};
        judged.favoured = view::seat(losing ? other(mover) : mover);
        if (const auto win = losing ? clearest_win(room.rules, before) : std::nullopt) {
            const game::Board left = before.after(*win);
            judged.mistake = true;
            judged.better = protocol::Take{win->row, win->take};
            judged.why = protocol::Why{std::string(lesson_for_leaving(room.rules, left).id), left.to_vector()};
        }
        moves.push_back(std::move(judged));
    }
    return moves;
}

}  // namespace

protocol::Analysis analyse(const PastGame& past) {
    const Room& finished = past.room;
    require(finished.result.has_value(), "a past game has a result");
    return {.room = finished.code.str(),
            .game = finished.game,
            .rules = view::rules(finished.rules),
            .players = view::players(finished),
            .result = view::result(*finished.result),
            .moves = judge_moves(finished),
            .match = view::match_result(past)};
}

protocol::Evaluation evaluate(const Room& room) {
    const bool starter_wins = game::mover_wins(room.rules, room.rules.start);
    protocol::Evaluation evaluation{
        room.code.str(), room.version, {view::seat(starter_wins ? room.starter : other(room.starter))}};
    for (int ply = 0; const protocol::AnalysedMove& move : judge_moves(room)) {
        evaluation.favoured.push_back(move.favoured);
        if (move.better && move.why) {
            evaluation.mistakes.push_back({ply, *move.better, *move.why});
        }
        ++ply;
    }
    return evaluation;
}

std::vector<int> mistakes_in(const Room& room) {
    std::vector<int> plies;
    game::Board board = room.rules.start;
    for (int ply = 0; const game::Move move : room.moves) {
        const bool could_win = game::mover_wins(room.rules, std::exchange(board, board.after(move)));
        if (could_win && game::mover_wins(room.rules, board)) {
            plies.push_back(ply);
        }
        ++ply;
    }
    return plies;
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
