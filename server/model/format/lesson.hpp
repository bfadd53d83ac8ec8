#pragma once

#include <span>
#include <string>
#include <string_view>

#include "server/game/board.hpp"
#include "server/model/format/casual.hpp"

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

/// A plan of the ladder, against the perfect bot. Winning passes it.
struct Lesson : Casual {
    std::string id;

    [[nodiscard]] static Room open(const Player& learner, const LessonPlan& plan, game::Random& random);

    [[nodiscard]] std::optional<protocol::Error> why_no_takeback() const override {
        return refusal("no_takeback_in_lesson");
    }
    /// A lesson can only be won from the side that starts, so trying again keeps it.
    [[nodiscard]] Seat next_starter(Seat last) const override { return last; }
    [[nodiscard]] Settlement settle(const Room& room) const override;
    void describe(const Room& /*room*/, protocol::State& state) const override { state.lesson = id; }
    [[nodiscard]] bool fits(const Room& room) const override;

    bool operator==(const Lesson&) const = default;
};

}  // namespace marienbad::model
