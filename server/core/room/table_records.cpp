#include "server/core/room/table_records.hpp"

#include "server/store/table_records.hpp"

namespace marienbad::core {

TableRecords::TableRecords(Context& context, OpenRooms& rooms, Changes& changes)
    : context_(context), rooms_(rooms), changes_(changes) {
    rooms_.on_side_results = [this] { has_results_ = true; };
}

void TableRecords::advance() {
    if (next_deadline() <= context_.now.instant) {
        has_results_ = false;
        next_round_ = context_.now.instant + std::chrono::seconds{1};
        counting_.start(count_all(), [this](std::optional<Done> done) { has_results_ = has_results_ || !done; });
    }
}

Task<> TableRecords::count_all() {
    constexpr std::size_t most_tables = 10'000;
    const auto tables = co_await context_.reads.read(store::tables_with_side_results, most_tables);
    has_results_ = has_results_ || tables.size() == most_tables;
    for (const RoomCode table : tables) {
        // The results are read only once the table is known to be here. Earlier, another node could still count them.
        if (rooms_.find(table) != nullptr) {
            counting_.start(count(table), [this](std::optional<Done> done) { has_results_ = has_results_ || !done; });
        }
    }
}

Task<> TableRecords::count(RoomCode table) {
    constexpr std::size_t most_results = 2000;
    const auto results = co_await context_.reads.read(store::side_results, table, most_results);
    LiveRoom* live = rooms_.find(table);
    if (live == nullptr || !live->room->format->is_standing() || results.empty()) {
        co_return;
    }
    const bool must_wait = live->locked || rooms_.clock().is_stopped();
    has_results_ = has_results_ || must_wait || results.size() == most_results;
    if (must_wait) {
        co_return;
    }
    Room next = *live->room;
    Records records;
    for (const row::SideResult& result : results) {
        records.push_back(store::deferred(store::delete_side_result, result.serial));
        if (next.bans(result.player)) {
            continue;
        }
        get<Table>(next.format).record.add(result.player, result.won);
        if (result.won) {
            records.push_back(store::deferred(store::add_table_win, table, result.player, result.finished));
        }
    }
    auto storing = changes_.amend(*live, std::move(next), std::move(records));
    co_await storing;
}

void TableRecords::clear() {
    counting_.cancel();
}

}  // namespace marienbad::core
