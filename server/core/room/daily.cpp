#include "server/core/room/daily.hpp"

#include "server/game/daily.hpp"
#include "server/model/views.hpp"

namespace marienbad::core {

Task<store::DailyBoard> todays_board(Context& context, ReadQueue& reads) {
    const Day today = day_of(context.now.wall);
    auto board = co_await reads.read(store::daily_board, today);
    if (!board) {
        game::Random random(context.secrets.bits());
        const game::Rules rules = game::draw_daily_rules(std::chrono::weekday{start_of(today)}, random);
        const Records records{store::deferred(store::add_daily_board, today, rules)};
        co_await context.journal.commit(records);
        board = co_await reads.read(store::daily_board, today);  // Another node's draw may have been stored first.
    }
    co_return board ? *board : throw Unavailable{};
}

Task<Reply> serve_daily(Context& context, PlayerId player) {
    const store::DailyBoard board = co_await todays_board(context, context.lookups);
    const protocol::DailyProgress you = co_await context.lookups.read(store::daily_progress, player, board.day);
    const Millis left = std::chrono::ceil<Millis>(start_of(board.day) + std::chrono::days{1} - context.now.wall);
    co_return {protocol::Daily{to_string(board.day), view::rules(board.rules), board.players, board.solved, you,
                               std::clamp<Millis>(left, {}, std::chrono::days{1}).count()}};
}

}  // namespace marienbad::core
