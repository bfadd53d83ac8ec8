#include "server/model/format/lesson.hpp"

#include "server/model/deadlines.hpp"

namespace marienbad::model {

Room Lesson::open(const Player& learner, const LessonPlan& plan, game::Random& random) {
    Room room = Room::with({.start = plan.board});
    room.format.emplace<Lesson>().id = plan.id;
    room.host = learner.id;
    room.first = plan.starter;
    room.sit(Seat::first, learner, random);
    room.sit(Seat::second, game::BotLevel::perfect, random);
    return room;
}

Settlement Lesson::settle(const Room& room) const {
    return {.lesson_passed = room.result->winner == Seat::first ? std::optional{id} : std::nullopt};
}

bool Lesson::fits(const Room& room) const {
    return !id.empty() && room.person(Seat::first) != nullptr && room.bot(Seat::second) != nullptr;
}

}  // namespace marienbad::model
