#include "server/model/format/table.hpp"

#include <algorithm>

#include "server/model/deadlines.hpp"

namespace marienbad::model {
namespace {

/// A standing table's expiry date is stored with this much slack, so that most visits need no write.
constexpr std::chrono::days visit_precision{1};

/// How long a standing table lasts after somebody last entered it. Whoever has played a side game has visited too.
std::chrono::days life_of(const Table& table) {
    return std::chrono::days{table.unvisited && table.record.games == 0 ? 3 : 90};
}

/// Storing the room renews its expiry date, through `set_due`.
std::optional<Room> note_visit(const Expiry& expiry) {
    Room next = *expiry.live.room;
    bool& unvisited = get<Table>(next.format).unvisited;
    unvisited = unvisited && !expiry.live.has_had_visitor;
    return next;
}

std::optional<Room> drop_longest_gone(const Expiry& expiry) {
    Room next = *expiry.live.room;
    next.leave_waiting_list(expiry.live.waiting.longest_gone().value().first);
    return next;
}

}  // namespace

std::string Table::house_title(game::BotLevel level) {
    return "The " + std::string(name_of(static_cast<protocol::BotLevel>(level))) + " house table";
}

Room Table::open(game::BotLevel level, int game, game::Random& random) {
    Room room = Room::with({});
    room.format.emplace<Table>().standing = true;
    room.is_public = true;
    room.title = house_title(level);
    room.game = game;
    room.sit(Seat::second, level, random);
    return room;
}

std::optional<protocol::Error> Table::why_no_rematch() const {
    return waiting_list.empty() ? std::nullopt : std::optional{refusal("no_rematch_while_others_wait")};
}

std::optional<protocol::Error> Table::why_no_takeback() const {
    return waiting_list.empty() ? std::nullopt : std::optional{refusal("no_takeback_while_others_wait")};
}

void Table::plan_waiting(const LiveRoom& live, const Periods& periods, Plan& plan) const {
    const Millis patience = patience_with(*live.room, periods);
    for (const Seat seat : game::both_seats) {
        if (live.is_gone(seat)) {
            plan.enforce({live.gone_since[seat] + patience, DeadlineReason::absent, seat}, action::vacate);
        }
    }
    if (live.presence.empty() && !live.room->is_bots_table()) {
        plan.add(live.emptied + patience, action::close);
    }
}

void Table::plan_playing(const LiveRoom& live, const Periods& periods, Plan& plan) const {
    Casual::plan_playing(live, periods, plan);
    if (live.room->is_bots_table() && live.is_away(Seat::first)) {
        // The bot claims the win, as a person would, so that a challenger who leaves does not block the table.
        const Instant when = live.away_since[Seat::first] + std::max(periods.claim_after, periods.restart_grace);
        plan.enforce({when, DeadlineReason::absent, Seat::first}, action::forfeit);
    }
    if (!waiting_list.empty() && live.room->turn() == Seat::first) {
        const Instant when = std::max(live.clock_starts, live.waiting.formed()) + periods.seat_idle;
        plan.enforce({when, DeadlineReason::others_wait, Seat::first}, action::lose_on_time, periods.loss_delay);
    }
}

void Table::plan_finished(const LiveRoom& live, const Periods& periods, Plan& plan) const {
    if (!live.room->is_bots_table()) {
        return;
    }
    if (live.is_away(Seat::first)) {
        plan.add(std::max(live.away_since[Seat::first], live.phase_began) + periods.table_turnover, action::vacate,
                 Seat::first);
    }
    if (!waiting_list.empty() || (standing && !live.room->result->winner)) {
        plan.add(live.phase_began + periods.table_turnover, action::vacate, Seat::first);
    } else if (standing) {
        plan.enforce({live.phase_began + periods.seat_idle, DeadlineReason::others_wait, Seat::first}, action::vacate);
    }
}

void Table::plan_unused(const LiveRoom& live, const Periods& periods, Plan& plan) const {
    if (const auto gone = live.waiting.longest_gone()) {
        plan.add(gone->second + periods.sleep_grace, drop_longest_gone);
    }
    if (live.closes_after_game && live.room->status != Status::playing) {
        plan.add(live.phase_began, action::close);
    } else if (!standing || live.room->status == Status::playing) {
        Casual::plan_unused(live, periods, plan);
    } else if (live.room->host) {
        if (live.last_entered + life_of(*this) > live.due || (unvisited && live.has_had_visitor)) {
            plan.add(live.last_entered, note_visit);
        }
        plan.add(live.due, live.presence.empty() ? action::close : note_visit);
    }
}

void Table::set_due(Room& room, const Room* /*before*/, WallTime now) const {
    if (standing) {
        room.due = now + life_of(*this) + visit_precision;
    }
}

bool Table::spares(const Room& room, Seat loser) const {
    return room.is_bots_table() && !room.has_moved(loser);
}

bool Table::keeps_record(const Room& room) const {
    return room.is_bots_table();
}

std::optional<RoomCode> Table::parent(const Room& room) const {
    return room.code;
}

void Table::Tally::add(PlayerId challenger, bool challenger_won) {
    ++games;
    if (challenger_won) {
        streak = 0;
        last_winner = challenger;
    } else {
        ++wins;
        ++streak;
    }
}

void Table::count_game(Room& room) const {
    if (room.counts_for_record()) {
        get<Table>(room.format).record.add(room.person_id(Seat::first).value(), room.result->winner == Seat::first);
    }
}

Settlement Table::settle(const Room& room) const {
    return {.counts_at_table = standing && room.counts_for_record() ? std::optional{room.code} : std::nullopt};
}

void Table::describe(const Room& room, protocol::State& state) const {
    state.standing = standing;
    if (room.is_bots_table()) {
        state.table = {record.games, record.wins, record.streak,
                       record.last_winner ? to_string(*record.last_winner) : ""};
    }
}

bool Table::fits(const Room& room) const {
    const auto waits_once = [&](PlayerId player) {
        return !room.seat_of(player) && std::ranges::count(waiting_list, player) == 1;
    };
    return (room.is_bots_table() || (!standing && waiting_list.empty())) && waiting_list.size() <= max_waiting &&
           std::ranges::all_of(waiting_list, waits_once);
}

}  // namespace marienbad::model
