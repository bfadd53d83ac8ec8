#include "server/core/room/requests/referee.hpp"

namespace marienbad::core {
namespace {

/// Returns an error for the first option of `create` that conflicts with another.
std::optional<protocol::Error> check_wish(const protocol::request::Create& wish) {
    struct Conflict {
        bool applies;
        protocol::Reason<0> reason;
    };
    const std::initializer_list<Conflict> conflicts{
        {wish.days_per_move && wish.clock, "clock_and_days"},
        {wish.days_per_move && !wish.play, "days_without_host"},
        {wish.standing && (!wish.bot || wish.play), "standing_without_bot"},
        {wish.random_board && wish.rules.rows != protocol::Rules{}.rows, "rows_and_random_board"},
        {wish.opponent && (wish.bot || !wish.play), "challenge_without_seats"}};
    const auto* found = std::ranges::find(conflicts, true, &Conflict::applies);
    return found == conflicts.end() ? std::nullopt : std::optional{refusal(found->reason)};
}

Opening open(const protocol::request::Create& asked, const Player& host, game::Random& random) {
    if (auto error = check_wish(asked)) {
        return std::move(*error);
    }
    Room room = Casual::open(host, asked, random);
    if (asked.opponent) {
        room.invited = parse_player_id(*asked.opponent);
        room.offer = Seat::first;
        if (!room.invited) {
            return refusal("no_such_opponent");
        }
        if (room.invited == host.id) {
            return refusal("challenging_yourself");
        }
    }
    return room;
}

Opening open(const protocol::request::Learn& asked, const Player& host, game::Random& random) {
    if (const LessonPlan* plan = find_lesson_plan(asked.lesson)) {
        return Lesson::open(host, *plan, random);
    }
    return refusal("no_such_lesson");
}

}  // namespace

Opening judge_opening(const Call& call, game::Random& random) {
    return dispatch<protocol::Destination::new_room, Opening>(
        call.request, [&](const auto& asked) { return open(asked, call.player, random); });
}

}  // namespace marienbad::core
