#pragma once

#include "server/game/rating.hpp"
#include "server/model/room.hpp"

namespace marienbad::model {

struct PlayerStats {
    Player player;
    game::Rating rating;
    int matches = 0;
    int wins = 0;
    int losses = 0;
    int opponents = 0;  ///< The number of different opponents in the player's rated matches.
};

struct PastGame {
    std::int64_t serial = 0;  ///< Rises with each game stored.
    Room room;                ///< The room when the game ended. A deleted player has the id 0.
    WallTime finished;
    // The members below are set only if the game was part of a rated match that has finished.
    std::optional<PerSeat<int>> match_score{};
    PerSeat<protocol::RatingChange> ratings{};
    std::optional<protocol::Unrated> unrated{};
};

}  // namespace marienbad::model
