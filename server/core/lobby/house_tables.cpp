#include "server/core/lobby/house_tables.hpp"

#include <algorithm>

#include "server/store/games.hpp"

namespace marienbad::core {
namespace {

constexpr std::chrono::seconds round_interval{5};
constexpr std::array bot_levels{game::BotLevel::easy, game::BotLevel::medium, game::BotLevel::hard,
                                game::BotLevel::perfect};

/// The codes are TABLE001 to TABLE004 as people type them, because a code's L is read as 1.
RoomCode house_code(game::BotLevel level) {
    return {RoomCode::parse("TAB1E001").value().bits + static_cast<std::uint64_t>(level)};
}

/// The number of the table's next game, which continues from its history. Returns 0 if the table is already open.
int next_game_in(Database& database, RoomCode code) {
    return store::find<row::Room>(database, code) ? 0 : store::last_game_in(database, code) + 1;
}

}  // namespace

void HouseTables::advance() {
    if (context_.now.instant < next_round_) {
        return;
    }
    const auto& wanted = context_.settings.house_tables;
    const bool opens = opening_.idle() && context_.is_leader();
    // A single server loads all its rooms at start-up, so if it wants no tables, one check is enough.
    next_round_ = wanted.empty() && context_.peers == nullptr ? never : context_.now.instant + round_interval;
    for (const game::BotLevel level : bot_levels) {
        LiveRoom* live = rooms_.find(house_code(level));
        const bool is_wanted = std::ranges::count(wanted, level) > 0;
        if (live != nullptr && !is_wanted && !live->room->host) {
            rooms_.close_after_game(*live);
        } else if (live != nullptr && !live->room->host && live->room->title != Table::house_title(level)) {
            rooms_.retitle(*live, Table::house_title(level));  // Earlier versions gave all house tables one title.
        } else if (live == nullptr && is_wanted && opens) {
            opening_.start(open(level));
        }
    }
}

Task<> HouseTables::open(game::BotLevel level) {
    const RoomCode code = house_code(level);
    const int game = co_await context_.reads.read(next_game_in, code);
    if (game == 0 || !context_.is_leader()) {
        co_return;
    }
    const auto room = std::make_shared<Room>(Table::open(level, game, context_.random));
    room->code = code;
    room->created = context_.now.wall - WallTime::duration{static_cast<int>(level)};  // The easiest is listed first.
    const Records records{record::RoomOpened{room}};
    co_await context_.journal.commit(records);
    rooms_.install(room);
}

}  // namespace marienbad::core
