#include "server/core/refusals.hpp"
#include "server/core/room/requests/referee.hpp"

namespace marienbad::core {
namespace {

/// The first field of the wish that does not go with the others.
std::optional<protocol::Error> check_wish(const protocol::request::Create& wish) {
    struct Rule {
        bool broken;
        const char* field;
        const char* message;
    };
    const std::initializer_list<Rule> rules{
        {wish.days_per_move && wish.clock, "days_per_move", "A game has a clock or days for each move, not both."},
        {wish.days_per_move && !wish.play, "days_per_move", "The host of a game by days must play in it."},
        {wish.standing && (!wish.bot || wish.play), "standing",
         R"(A standing table needs a "bot", and "play": false.)"},
        {wish.random_board && wish.rules.rows != protocol::Rules{}.rows, "random_board",
         "Give rows, or ask for random ones, not both."},
        {wish.opponent && (wish.bot || !wish.play), "opponent", "A challenge is for a game between you and them."}};
    const auto* broken = std::ranges::find(rules, true, &Rule::broken);
    if (broken == rules.end()) {
        return std::nullopt;
    }
    return protocol::Error{protocol::ErrorCode::bad_request, broken->message, broken->field};
}

}  // namespace

Opening open(const protocol::request::Create& asked, const Player& host, game::Random& random) {
    if (auto error = check_wish(asked)) {
        return std::move(*error);
    }
    Room room = Casual::open(host, asked, random);
    if (asked.opponent) {
        room.invited = parse_player_id(*asked.opponent);
        room.offer = Seat::first;
        if (!room.invited) {
            return refusal::no_such_player("opponent");
        }
        if (room.invited == host.id) {
            return protocol::Error{protocol::ErrorCode::not_allowed, "You cannot challenge yourself.", "opponent"};
        }
    }
    return room;
}

Opening open(const protocol::request::Learn& asked, const Player& host, game::Random& random) {
    if (const LessonPlan* plan = find_lesson_plan(asked.lesson)) {
        return Lesson::open(host, *plan, random);
    }
    return protocol::Error{protocol::ErrorCode::bad_request, R"(There is no such lesson. Ask for "lessons".)",
                           "lesson"};
}

}  // namespace marienbad::core
