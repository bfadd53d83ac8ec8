#include "server/core/room/format/lesson.hpp"

#include "server/core/ports/records.hpp"

namespace marienbad::core {

Room Lesson::open(const Player& learner, const LessonPlan& plan, game::Random& random) {
    Room room = Room::with({.start = plan.board});
    room.format = Lesson{{}, std::string(plan.id)};
    room.host = learner.id;
    room.first = plan.starter;
    room.sit(Seat::first, learner, random);
    room.sit(Seat::second, game::BotLevel::perfect, random);
    return room;
}

void Lesson::settle(const Room& room, WallTime /*now*/, Records& records) const {
    if (room.result->winner == Seat::first) {
        records.emplace_back(record::LessonPassed{room.person(Seat::first)->id, id});
    }
}

bool Lesson::fits(const Room& room) const {
    return !id.empty() && room.person(Seat::first) != nullptr && room.bot(Seat::second) != nullptr;
}

}  // namespace marienbad::core
