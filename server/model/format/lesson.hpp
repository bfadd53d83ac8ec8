#pragma once

#include <string>

#include "server/model/format/casual.hpp"
#include "server/model/format/lesson_plans.hpp"

namespace marienbad::model {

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
