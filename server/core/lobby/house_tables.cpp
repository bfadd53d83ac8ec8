#include "server/core/lobby/house_tables.hpp"

#include <algorithm>

#include "server/store/games.hpp"

namespace marienbad::core {
namespace {

constexpr std::chrono::seconds round_interval{5};
constexpr std::array bot_levels{game::BotLevel::easy, game::BotLevel::medium, game::BotLevel::hard,
                                game::BotLevel::perfect};

/// TABLE001 to TABLE004, as people may type them.
RoomCode house_code(game::BotLevel level) {
    return {RoomCode::parse("TAB1E001").value().bits + static_cast<std::uint64_t>(level)};
}

}  // namespace

void HouseTables::advance() {
    if (context_.now.instant < next_round_) {
        return;
    }
    const auto& wanted = context_.settings.house_tables;
    const bool opens = opening_ == 0 && (context_.peers == nullptr || context_.peers->is_leader());
    // A server that runs alone has had all its rooms since it started.
    next_round_ = wanted.empty() && context_.peers == nullptr ? never : context_.now.instant + round_interval;
    for (const game::BotLevel level : bot_levels) {
        LiveRoom* live = rooms_.find(house_code(level));
        const bool is_wanted = std::ranges::count(wanted, level) > 0;
        if (live != nullptr && !is_wanted && !live->room->host) {
            rooms_.close_after_game(*live);
        } else if (live == nullptr && is_wanted && opens) {
            open(level);
        }
    }
}

void HouseTables::open(game::BotLevel level) {
    ++opening_;
    const RoomCode code = house_code(level);
    // If it has been open before, its games go on from their last number.
    const auto next_game = [code](Database& database) {
        return store::find<row::Room>(database, code) ? 0 : store::last_game_in(database, code) + 1;
    };
    context_.reads.read(next_game, [this, level, code](std::optional<int> game) {
        if (game.value_or(0) == 0 || (context_.peers != nullptr && !context_.peers->is_leader())) {
            --opening_;
            return;
        }
        auto room = std::make_shared<Room>(Table::open(level, *game, context_.random));
        room->code = code;
        room->created =
            context_.now.wall - WallTime::duration{static_cast<int>(level)};  // The easiest is listed first.
        context_.journal.write({record::RoomOpened{room}}, [this, room](bool stored) {
            --opening_;
            if (stored) {
                rooms_.install(room);
            }
        });
    });
}

}  // namespace marienbad::core
