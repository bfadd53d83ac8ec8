#pragma once

#include <string>
#include <vector>

#include "client-cli/screen/render.hpp"

namespace marienbad::client {

/// A move of the engine's that threw a win away.
struct Blunder {
    std::string room;
    int game = 0;
    std::vector<int> rows;  ///< Before it.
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

/// How an engine's match has gone.
struct Tally {
    int games = 0;
    int wins = 0;
    int losses = 0;
    double score = 0;  ///< Its share of the games that had a winner.
    // Wilson's 95% interval for the score. It is not centred on the score.
    double low = 0;
    double high = 1;
    double margin = 0;  ///< Half its width.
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
