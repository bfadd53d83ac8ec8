#pragma once

#include <chrono>

#include "server/game/board.hpp"
#include "server/game/random.hpp"

namespace marienbad::game {

/// Rules for a board of the day. It is small, and whoever starts can force a win. Its kind depends on the weekday.
[[nodiscard]] Rules draw_daily_rules(std::chrono::weekday day, Random& random);

}  // namespace marienbad::game
