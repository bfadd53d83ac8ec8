#include "server/core/room/requests/referee.hpp"

namespace marienbad::core {
namespace {

/// Returns an error for the first option of `create` that conflicts with another.
std::optional<protocol::Error> check_options(const protocol::request::Create& asked) {
    struct Conflict {
        bool applies;
        protocol::Reason<0> reason;
    };
    const std::initializer_list<Conflict> conflicts{
        {asked.days_per_move && asked.clock, "clock_and_days"},
        {asked.days_per_move && !asked.play, "days_without_host"},
        {asked.standing && (!asked.bot || asked.play), "standing_without_bot"},
        {asked.random_board && asked.rules.rows != protocol::Rules{}.rows, "rows_and_random_board"},
        {asked.opponent && (asked.bot || !asked.play), "challenge_without_seats"}};
    const auto* found = std::ranges::find(conflicts, true, &Conflict::applies);
    return found == conflicts.end() ? std::nullopt : std::optional{refusal(found->reason)};
}

Opening open(const protocol::request::Create& asked, const Player& host, game::Random& random) {
    if (auto error = check_options(asked)) {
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
