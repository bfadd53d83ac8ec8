#include "server/core/room/room_setup.hpp"

#include "server/game/match.hpp"

namespace marienbad::core {
namespace {

Room room_with(const game::Rules& rules) {
    Room room;
    room.rules = rules;
    room.board = rules.start;
    return room;
}

}  // namespace

Room hosted_room(const Player& host, const protocol::request::Create& wish, game::Random& random) {
    Room room =
        room_with({game::Board(wish.rules.rows), static_cast<game::LastItem>(wish.rules.last), wish.rules.max_take});
    room.host = host.id;
    room.is_public = wish.is_public;
    room.is_table = !wish.play;
    if (wish.first.seat) {
        room.first = static_cast<Seat>(*wish.first.seat);
    }
    if (wish.clock) {
        room.clock = game::Clock::fresh(Millis{wish.clock->initial_ms}, Millis{wish.clock->increment_ms});
    }
    if (wish.play) {
        room.sit(Seat::first, host, random);
    }
    if (wish.bot) {
        room.sit(Seat::second, static_cast<game::BotLevel>(*wish.bot), random);
    }
    return room;
}

Room lesson_room(const Player& learner, const Lesson& lesson, game::Random& random) {
    Room room = room_with({.start = lesson.board});
    room.host = learner.id;
    room.lesson = lesson.id;
    room.first = lesson.starter;
    room.sit(Seat::first, learner, random);
    room.sit(Seat::second, game::BotLevel::perfect, random);
    return room;
}

Room matched_room(const PerSeat<Player>& players, bool rated, game::Random& random) {
    using std::chrono::seconds;
    Room room = room_with(rated ? game::draw_match_rules(random) : game::Rules{});
    room.is_public = true;
    room.rated = rated;
    room.clock = game::Clock::fresh(seconds{rated ? 60 : 180}, seconds{2});
    for (const Seat seat : game::both_seats) {
        room.sit(seat, players[seat], random);
    }
    return room;
}

}  // namespace marienbad::core
