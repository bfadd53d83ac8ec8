#include "server/store/daily.hpp"

namespace marienbad::store {
namespace {

std::optional<row::DailyTry> daily_try(Database& database, PlayerId player, Day day) {
    return first_of(select<row::DailyTry>(
        database, "SELECT daily_tries.* FROM daily_tries WHERE player = $1 AND day = $2", player, day));
}

int streak_on(Database& database, PlayerId player, Day day) {
    return daily_try(database, player, day).value_or(row::DailyTry{}).streak;
}

}  // namespace

std::optional<DailyBoard> daily_board(Database& database, Day day) {
    const auto row = find<row::DailyBoard>(database, day);
    if (!row) {
        return std::nullopt;
    }
    const game::Rules rules{game::Board(std::vector<int>(row->sizes.bytes.begin(), row->sizes.bytes.end())),
                            row->last_wins ? game::LastItem::wins : game::LastItem::loses, row->max_take};
    return DailyBoard{day, rules, row->players, row->solved};
}

protocol::DailyProgress daily_progress(Database& database, PlayerId player, Day day) {
    const auto today = daily_try(database, player, day);
    if (today && !today->room) {
        return {.tried = true, .solved = today->streak > 0, .streak = today->streak};
    }
    const bool is_yesterday_open = daily_try(database, player, day - 1).value_or(row::DailyTry{}).room.has_value();
    return {.tried = today.has_value(),
            .streak = streak_on(database, player, day - (is_yesterday_open ? 2 : 1)),
            .room = today ? today->room.value().str() : ""};
}

void add_daily_board(Database& database, Day day, const game::Rules& rules) {
    const auto rows = rules.start.rows();
    insert(database,
           row::DailyBoard{day, {{rows.begin(), rows.end()}}, rules.last == game::LastItem::wins, rules.max_take},
           " ON CONFLICT DO NOTHING");
}

void begin_daily_try(Database& database, const Room& room) {
    const Day day = get<Daily>(room.format).day;
    constexpr std::string_view add = R"(INSERT INTO daily_tries (player, day, room) SELECT id, $2, $3 FROM players
        WHERE id = $1 ON CONFLICT DO NOTHING RETURNING 1)";
    if (database.number(add, room.person_id(Seat::first), day, room.code) != 0) {
        database.run("UPDATE daily_boards SET players = players + 1 WHERE day = $1", day);
    }
}

void end_daily_try(Database& database, const Room& room) {
    const PlayerId player = room.person_id(Seat::first).value();
    const Day day = get<Daily>(room.format).day;
    const bool solved = room.counts_for_record() && room.result->winner == Seat::first;
    const int streak = solved ? streak_on(database, player, day - 1) + 1 : 0;
    constexpr std::string_view end =
        "UPDATE daily_tries SET room = NULL, streak = $4 WHERE player = $1 AND day = $2 AND room = $3 RETURNING 1";
    if (database.number(end, player, day, room.code, streak) != 0 && solved) {
        database.run("UPDATE daily_boards SET solved = solved + 1 WHERE day = $1", day);
        // Later boards may have been solved while this try was open.
        for (int later = 1; streak_on(database, player, day + later) > 0; ++later) {
            database.run("UPDATE daily_tries SET streak = $3 WHERE player = $1 AND day = $2", player, day + later,
                         streak + later);
        }
    }
}

void prune_daily_tries(Database& database, Day today) {
    constexpr int days_kept = 7;  // A try may be finished some days after it was begun.
    database.run("DELETE FROM daily_tries WHERE day < $1", today - days_kept);
}

}  // namespace marienbad::store
