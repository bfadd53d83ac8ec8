#include "server/model/format/daily.hpp"

#include <fmt/chrono.h>

#include "server/model/deadlines.hpp"

namespace marienbad::model {

Day day_of(WallTime time) {
    return Day{static_cast<int>(std::chrono::floor<std::chrono::days>(time).time_since_epoch().count())};
}

std::chrono::sys_days start_of(Day day) {
    return std::chrono::sys_days{std::chrono::days{static_cast<int>(day)}};
}

std::string to_string(Day day) {
    return fmt::format("{:%Y-%m-%d}", fmt::gmtime(std::chrono::sys_seconds{start_of(day)}.time_since_epoch().count()));
}

Room Daily::open(const Player& player, Day day, const game::Rules& rules, game::Random& random) {
    Room room = Room::with(rules);
    room.format.emplace<Daily>().day = day;
    room.host = player.id;
    room.title = "The board of the day";
    room.first = Seat::first;
    room.sit(Seat::first, player, random);
    room.sit(Seat::second, game::BotLevel::perfect, random);
    return room;
}

void Daily::plan_unused(const LiveRoom& live, const Periods& periods, Plan& plan) const {
    if (live.room->status == Status::playing) {
        plan.add(live.last_used + periods.idle, action::abort);
    } else {
        Casual::plan_unused(live, periods, plan);
    }
}

Settlement Daily::settle(const Room& room) const {
    return {.ends_daily_try = room.game == 1};
}

bool Daily::fits(const Room& room) const {
    return room.person(Seat::first) != nullptr && room.bot(Seat::second) != nullptr;
}

}  // namespace marienbad::model
