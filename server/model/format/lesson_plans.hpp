#pragma once

#include <span>
#include <string_view>

#include "server/game/board.hpp"

namespace marienbad::model {

/// One lesson: a game against the perfect bot, in which the last item loses. Winning it passes the lesson.
struct LessonPlan {
    std::string_view id;  ///< Stored with a player's progress, so it never changes.
    std::string_view title;
    std::string_view text;
    game::Board board;
    game::Seat starter = game::Seat::first;  ///< The learner sits in the first seat.
    bool optional = false;
};

/// In the order that they are meant to be taken.
[[nodiscard]] std::span<const LessonPlan> lesson_plans();
[[nodiscard]] const LessonPlan* find_lesson_plan(std::string_view id);

}  // namespace marienbad::model
