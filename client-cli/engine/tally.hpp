#pragma once

#include <string>
#include <vector>

#include "client-cli/screen/render.hpp"

namespace marienbad::client {

/// A move by the engine that turned a won position into a lost one.
struct Blunder {
    std::string room;
    int game = 0;
    std::vector<int> rows;  ///< The board before the move.
    protocol::Take played;
    protocol::Take better;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("game", m.game);
        field("rows", m.rows);
        field("played", m.played);
        field("better", m.better);
    }
};

/// The results of the games that `marienbad engine --against` has played.
struct Tally {
    int games = 0;
    int wins = 0;
    int losses = 0;
    double score = 0;  ///< The engine's share of the games that had a winner.
    // The 95% Wilson confidence interval for the score. It is not centred on the score.
    double low = 0;
    double high = 1;
    double margin = 0;  ///< Half of the interval's width.
    int blunders = 0;
    std::vector<Blunder> first_blunders;

    void count(const protocol::Analysis& game, int seat);
    [[nodiscard]] Lines report() const;

    static void fields(auto& m, auto& field) {
        field("games", m.games);
        field("wins", m.wins);
        field("losses", m.losses);
        field("score", m.score);
        field("low", m.low);
        field("high", m.high);
        field("margin", m.margin);
        field("blunders", m.blunders);
        field("first_blunders", m.first_blunders);
    }
};

}  // namespace marienbad::client
