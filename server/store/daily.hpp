// The boards of the day, and each player's first try at them.
#pragma once

#include "server/model/room.hpp"
#include "server/store/tables.hpp"

namespace marienbad::store {

struct DailyBoard {
    Day day{};
    game::Rules rules;
    int players = 0;
    int solved = 0;
};

[[nodiscard]] std::optional<DailyBoard> daily_board(Database& database, Day day);
[[nodiscard]] protocol::DailyProgress daily_progress(Database& database, PlayerId player, Day day);

/// Does nothing if the day has a board already, so that every node ends up with the same one.
void add_daily_board(Database& database, Day day, const game::Rules& rules);
/// For a new room of the format Daily. Does nothing unless it is its player's first of that day.
void begin_daily_try(Database& database, const Room& room);
/// Records the outcome of a first try, once the first game in its room has ended.
void end_daily_try(Database& database, const Room& room);
/// Deletes the tries that are too old to extend a streak.
void prune_daily_tries(Database& database, Day today);

}  // namespace marienbad::store
