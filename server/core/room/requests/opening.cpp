#include "server/core/room/requests/opening.hpp"

#include <algorithm>

#include "protocol/json_writer.hpp"
#include "server/core/room/daily.hpp"
#include "server/store/players.hpp"
#include "server/store/rooms.hpp"

namespace marienbad::core {
namespace {

struct OpeningContext {
    const Call& call;
    Context& context;
    const OpenRooms& rooms;
};

bool asks_only_for(const protocol::request::Create& asked, const protocol::request::Create& expected) {
    return protocol::to_json(asked) == protocol::to_json(expected);
}

/// Returns an error for the first option of `create` that conflicts with another.
std::optional<protocol::Error> check_options(const protocol::request::Create& asked) {
    struct Conflict {
        bool applies;
        protocol::Reason<0> reason;
    };
    const std::initializer_list<Conflict> conflicts{
        {asked.table && !asks_only_for(asked, {.table = asked.table}), "table_with_options"},
        {asked.daily && !asks_only_for(asked, {.daily = true}), "daily_with_options"},
        {asked.days_per_move && asked.clock, "clock_and_days"},
        {asked.days_per_move && !asked.play, "days_without_host"},
        {asked.standing && (!asked.bot || asked.play), "standing_without_bot"},
        {asked.random_board && asked.rules.rows != protocol::Rules{}.rows, "rows_and_random_board"},
        {asked.opponent && (asked.bot || !asked.play), "challenge_without_seats"}};
    const auto* found = std::ranges::find(conflicts, true, &Conflict::applies);
    return found == conflicts.end() ? std::nullopt : std::optional{refusal(found->reason)};
}

std::optional<protocol::Error> why_no_challenge(Database& database, PlayerId from, PlayerId to, WallTime now) {
    // Limits the challenges that were not accepted, so that they cannot be used to pester someone.
    constexpr int most_unmet = 5;
    constexpr std::chrono::minutes counted_for{15};
    const Credentials target = store::credentials(database, to);
    if (target.player.deleted) {
        return refusal("no_such_opponent");
    }
    if (target.blocked.contains(from)) {
        return refusal("challenges_blocked");
    }
    if (store::unmet_challenges(database, from, to, now - counted_for) >= most_unmet) {
        return refusal("too_many_challenges");
    }
    return std::nullopt;
}

Task<Opening> open_challenge(const protocol::request::Create& asked, const OpeningContext& here) {
    const Player& host = here.call.player;
    const auto invited = parse_player_id(asked.opponent.value());
    if (!invited || invited == host.id) {
        co_return invited ? refusal("challenging_yourself") : refusal("no_such_opponent");
    }
    if (auto error = co_await here.context.reads.read(why_no_challenge, host.id, *invited, here.context.now.wall)) {
        co_return std::move(*error);
    }
    Room room = Casual::open(host, asked, here.context.random);
    room.invited = invited;
    room.offer = Seat::first;
    co_return room;
}

Task<Opening> open_side_game(std::optional<RoomCode> code, const OpeningContext& here) {
    const auto& [call, context, rooms] = here;
    const Opening found = co_await context.reads.read(table_for_side_game, code, call.player.id);
    const Room* table = get_if<Room>(&found);
    if (table == nullptr) {
        co_return found;
    }
    const LiveRoom* live = rooms.find(table->code);
    if (live != nullptr &&
        live->shuts_out(call.player.id, call.player_created, call.options.ip_hash, rooms.clock().now())) {
        co_return refusal("neighbour_removed");
    }
    co_return SideGame::open(call.player, *table, context.random);
}

Task<Opening> open_daily(const OpeningContext& here) {
    const store::DailyBoard board = co_await todays_board(here.context, here.context.reads);
    co_return Daily::open(here.call.player, board.day, board.rules, here.context.random);
}

Task<Opening> open(const protocol::request::Create& asked, const OpeningContext& here) {
    if (auto error = check_options(asked)) {
        return ready<Opening>(std::move(*error));
    }
    if (auto error = here.rooms.check_opening(here.call.player.id)) {
        return ready<Opening>(std::move(*error));
    }
    if (asked.standing || asked.days_per_move) {  // These stay in memory for days, whether or not anybody comes.
        constexpr int table_weight = 5;
        const Subject sender{.ip_hash = here.call.options.ip_hash};
        if (auto error = here.context.limiter.admit("lasting_rooms", sender, asked.standing ? table_weight : 1)) {
            return ready<Opening>(std::move(*error));
        }
    }
    if (asked.table) {
        return open_side_game(RoomCode::parse(*asked.table), here);
    }
    if (asked.daily) {
        return open_daily(here);
    }
    return asked.opponent ? open_challenge(asked, here)
                          : ready<Opening>(Casual::open(here.call.player, asked, here.context.random));
}

Task<Opening> open(const protocol::request::Learn& asked, const OpeningContext& here) {
    const LessonPlan* plan = find_lesson_plan(asked.lesson);
    if (auto error = plan == nullptr ? refusal("no_such_lesson") : here.rooms.check_opening(here.call.player.id)) {
        co_return std::move(*error);
    }
    co_return Lesson::open(here.call.player, *plan, here.context.random);
}

}  // namespace

Opening table_for_side_game(Database& database, std::optional<RoomCode> code, PlayerId visitor) {
    auto table = code ? store::room_with_code(database, *code) : std::nullopt;
    if (!table || table->closing) {
        return refusal("no_such_table");
    }
    if (!table->format->is_standing()) {
        return refusal("not_a_standing_table");
    }
    if (table->bans(visitor)) {
        return refusal("removed_from_room");
    }
    return std::move(*table);
}

Task<Opening> judge_opening(const Call& call, Context& context, const OpenRooms& rooms) {
    const OpeningContext here{call, context, rooms};
    const auto handler = [&](const auto& asked) { return open(asked, here); };
    co_return co_await dispatch<protocol::Destination::new_room, Task<Opening>>(call.request, handler);
}

}  // namespace marienbad::core
