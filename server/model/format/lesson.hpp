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
    std::string_view question;  ///< Shown before the first move. Like the title, it must not give the answer away.
    std::string_view answer;
    game::Board board;
    game::Seat starter = game::Seat::first;  ///< The learner sits in the first seat.
    bool optional = false;
};

/// All lessons, in the order in which they are meant to be taken.
[[nodiscard]] std::span<const LessonPlan> lesson_plans();
[[nodiscard]] const LessonPlan* find_lesson_plan(std::string_view id);
/// The first lesson that explains why it wins to leave the opponent this board.
[[nodiscard]] const LessonPlan& lesson_for_leaving(const game::Rules& rules, const game::Board& board);

/// The format of a room in which a player attempts the LessonPlan with this `id`.
struct Lesson : Casual {
    std::string id;

    [[nodiscard]] static Room open(const Player& learner, const LessonPlan& plan, game::Random& random);

    [[nodiscard]] std::optional<protocol::Error> why_no_takeback() const override {
        return refusal("no_takeback_in_lesson");
    }
    /// Only one side can force a win in a lesson, so the same seat starts every attempt.
    [[nodiscard]] Seat next_starter(Seat last) const override { return last; }
    [[nodiscard]] Settlement settle(const Room& room) const override;
    void describe(const Room& /*room*/, protocol::State& state) const override { state.lesson = id; }
    [[nodiscard]] bool fits(const Room& room) const override;

    bool operator==(const Lesson&) const = default;
};

}  // namespace marienbad::model
