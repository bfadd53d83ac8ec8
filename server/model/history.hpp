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
    int opponents = 0;  ///< How many different players their rated matches were against.
};

struct PastGame {
    std::int64_t serial = 0;  ///< Rises with each game stored.
    Room room;                ///< As it was when the game ended. A deleted player has the id 0.
    WallTime finished;
    // Of the rated match that the game was in, once that is over:
    std::optional<PerSeat<int>> match_score{};
    PerSeat<protocol::RatingChange> ratings{};
    std::optional<protocol::Unrated> unrated{};
};

}  // namespace marienbad::model
