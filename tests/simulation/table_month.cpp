#include "tests/simulation/table_month.hpp"

#include <algorithm>

namespace marienbad::test {
namespace {

using namespace std::chrono_literals;

/// Enough for a game of 16 moves that each take all the time allowed, plus the grace periods around it.
constexpr auto longest_wait_at_the_head = 12min;

}  // namespace

TableMonth::TableMonth(std::uint64_t seed, Tally& tally)
    : random_(seed),
      tally_(tally),
      checker_(disk_, true, [](const core::Room& /*game*/, core::PlayerId /*loser*/) {}),
      rig_(disk_, seed, {.house_tables = {game::BotLevel::medium}},
           [this](auto /*to*/, const protocol::Message& message, const auto& /*id*/) {
               if (const auto* welcome = get_if<protocol::Welcome>(&message)) {
                   last_welcome_ = *welcome;
               } else if (const auto* state = get_if<protocol::State>(&message)) {
                   checker_.check_shown(*state);
               }
           }) {
    disk_.on_change = [this, others = disk_.on_change](const core::Room& before, const core::Room& after) {
        others(before, after);
        check_served_in_order(before, after);
    };
}

void TableMonth::run() {
    const std::size_t at_first = entries_when_empty();
    for (const core::Instant end = rig_.now().instant + std::chrono::days{30}; rig_.now().instant < end;) {
        act(visitors_.at(random_.below(visitors_.size())));
        rig_.pass(core::Millis{random_.between(0, random_.percent(1) ? 600'000 : 4000)});
        if (random_.below(20'000) == 0) {
            std::ranges::for_each(visitors_, [](Visitor& each) {
                each.connection = std::nullopt;
                each.awake_since = std::nullopt;
            });
            rig_.crash(5s);
            head_.reset();
            ++tally_.faults;
        }
        check_waiting_list_advances();
    }
    ensure(entries_when_empty() == at_first, "a table holds more memory after a month");
    ensure(table().status == core::Status::waiting && table().waiting_list().empty(), "a table did not come free");
    checker_.check_nothing_lost();
    tally_.count_games(disk_);
}

std::size_t TableMonth::entries_when_empty() {
    for (Visitor& visitor : visitors_) {
        if (const auto connection = std::exchange(visitor.connection, std::nullopt)) {
            rig_.disconnect(*connection);
            visitor.awake_since.reset();
        }
    }
    rig_.pass(2h);
    const core::LiveRoom& live = *rig_.hub().rooms().find(table().code);
    return rig_.hub().entry_count() + live.presence.connections() + live.renames.size() +
           (live.waiting.longest_gone() ? 1 : 0) - (live.alarm == core::never ? 0 : 1);
}

std::optional<core::PlayerId> TableMonth::first_awake(const core::Room& room) {
    for (const core::PlayerId player : room.waiting_list()) {
        const auto* visitor = std::ranges::find(visitors_, player, &Visitor::id);
        if (visitor != visitors_.end() && visitor->awake_since && *visitor->awake_since + 5s < rig_.now().instant) {
            return player;
        }
    }
    return std::nullopt;
}

void TableMonth::check_served_in_order(const core::Room& before, const core::Room& after) {
    if (const auto first = after.began_since(before) ? first_awake(before) : std::nullopt) {
        const auto position = before.position_of(after.person_id(core::Seat::first).value());
        ensure(position && position <= before.position_of(*first), "the line was not served in order");
    }
}

void TableMonth::check_waiting_list_advances() {
    const auto first = first_awake(table());
    if (!first) {
        head_.reset();
    } else if (!head_ || head_->first != first) {
        head_ = {*first, rig_.now().instant};
    }
    ensure(!head_ || rig_.now().instant - head_->second < longest_wait_at_the_head,
           "the seat did not come free for the line");
}

void TableMonth::arrive(Visitor& visitor) {
    visitor.connection = rig_.connect();
    visitor.awake_since = rig_.now().instant;
    visitor.never_moves = random_.percent(20);
    const bool is_new = visitor.token.empty() || random_.percent(10);
    send(visitor, is_new ? protocol::request::Hello{} : protocol::request::Hello{.token = visitor.token});
    visitor.token = last_welcome_.token;
    visitor.id = core::parse_player_id(last_welcome_.player.id).value();
    send(visitor, protocol::request::Watch{{table().code.str()}});
}

void TableMonth::act(Visitor& visitor) {
    namespace request = protocol::request;
    const core::Room& room = table();
    const request::InRoom here{room.code.str()};
    const std::size_t roll = random_.below(100);
    if (!visitor.connection) {
        return roll < 10 ? arrive(visitor) : void();
    }
    if (!visitor.awake_since && roll >= 2 && roll < 80) {
        return;  // The phone sleeps on.
    }
    if (roll >= 98 || (!visitor.awake_since && roll >= 80)) {  // The phone falls asleep while connected, or wakes.
        visitor.awake_since = visitor.awake_since ? std::nullopt : std::optional{rig_.now().instant};
        rig_.set_asleep(*visitor.connection, !visitor.awake_since);
    } else if (roll < 2) {
        if (std::exchange(visitor.awake_since, std::nullopt) && random_.percent(50)) {
            send(visitor, request::Leave{here});
        }
        rig_.disconnect(*std::exchange(visitor.connection, std::nullopt));
    } else if (!room.seat_of(visitor.id) && roll < 12) {
        send(visitor, random_.pick(std::array<protocol::Request, 4>{request::Join{here}, request::JoinWaitingList{here},
                                                                    request::JoinWaitingList{here},
                                                                    request::LeaveWaitingList{here}}));
    } else if (!room.seat_of(visitor.id) || visitor.never_moves) {
        return;
    } else if (room.result) {
        send(visitor, request::Rematch{here});
    } else if (room.turn() == core::Seat::first) {
        const game::Move chosen = random_.pick(game::legal_moves(room.rules, room.board));
        const request::Move move{here.room, chosen.row, chosen.take, room.game, std::ssize(room.moves)};
        checker_.note_intent(move);
        send(visitor, move);
    }
}

void TableMonth::send(const Visitor& visitor, protocol::Request request) {
    rig_.send(visitor.connection.value(), {{}, std::move(request)});
    rig_.settle();
}

}  // namespace marienbad::test
