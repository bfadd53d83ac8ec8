#pragma once

#include <string>

#include "server/core/room/format/casual.hpp"
#include "server/core/room/format/lesson_plans.hpp"

namespace marienbad::core {

/// A plan of the ladder, against the perfect bot. Winning passes it.
struct Lesson : Casual {
    std::string id;

    [[nodiscard]] static Room open(const Player& learner, const LessonPlan& plan, game::Random& random);

    [[nodiscard]] static std::optional<protocol::Error> why_no_takeback() { return refusal("no_takeback_in_lesson"); }
    /// A lesson can only be won from the side that starts, so trying again keeps it.
    [[nodiscard]] static Seat next_starter(Seat last) { return last; }
    void settle(const Room& room, WallTime now, Records& records) const;
    void describe(const Room& /*room*/, protocol::State& state) const { state.lesson = id; }
    [[nodiscard]] bool fits(const Room& room) const;

    bool operator==(const Lesson&) const = default;
};

}  // namespace marienbad::core
