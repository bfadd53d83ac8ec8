#pragma once

#include <string>
#include <vector>

#include "client-cli/connection/account.hpp"

namespace marienbad::client {

struct EngineWish {
    std::vector<std::string> command;
    std::string against;  ///< A bot's level or a player. Empty to wait for challenges.
    std::string tournament;
    int games = 20;
    double think_seconds = 10;
    bool keep_going = false;  ///< An engine's mistake loses one game, and does not end the run.
    bool as_json = false;
};

/// Does all the networking for a program that reads states and prints moves.
void run_engine(Account& account, const EngineWish& wish);

}  // namespace marienbad::client
