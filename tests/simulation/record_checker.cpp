#include "tests/simulation/record_checker.hpp"

#include "server/store/table_records.hpp"

namespace marienbad::test {
namespace {

/// A side game of someone who was removed from the table counts only if its result was taken before the removal.
void check_table_record(ObservedDisk& disk, const core::Room& table) {
    std::int64_t certain = 0;
    std::int64_t possible = 0;
    for (const auto& [key, game] : disk.games) {
        if (game->counts_for_record() && (game->code == table.code || game->at_table() == table.code.str())) {
            ++possible;
            certain += table.bans(game->person_id(core::Seat::first).value()) ? 0 : 1;
        }
    }
    const std::int64_t counted = get<core::Table>(table.format).record.games +
                                 std::ssize(store::side_results(disk.database, table.code, 10'000));
    ensure(counted >= certain, "a game is missing from its table's record");
    ensure(counted <= possible, "a game was counted twice in its table's record");
}

}  // namespace

void check_records(ObservedDisk& disk) {
    for (const auto& [code, room] : disk.rooms) {
        if (room->format->is_standing()) {
            check_table_record(disk, *room);
        }
    }
    ensure(disk.database.number("SELECT count(*) FROM daily_tries WHERE room NOT IN (SELECT code FROM rooms) "
                                "AND room IS NOT NULL") == 0,
           "a first try at the board of the day can never be finished");
    ensure(disk.database.number("SELECT count(*) FROM daily_boards WHERE solved > players") == 0,
           "more players solved a board than tried it");
}

}  // namespace marienbad::test
