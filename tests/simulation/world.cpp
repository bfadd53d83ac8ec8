#include "tests/simulation/world.hpp"

#include <algorithm>
#include <utility>

#include "tests/simulation/record_checker.hpp"

namespace marienbad::test {
namespace {

using core::Millis;

constexpr int steps_per_run = 12'000;

core::Settings single_settings(std::uint64_t seed) {
    core::Settings settings;
    if (seed % 4 == 0) {
        // Low enough that requests are still queued when crashes and disconnections happen.
        settings.limits.work_per_second = 100;
    }
    settings.limits.large_tournament = 3;
    settings.operator_key = Rig::digest_of(Population::key);
    settings.periods.bot_delay = Millis{20};
    settings.periods.claim_after = Millis{2000};
    settings.periods.round_waits_for_most = settings.periods.round_waits_for_busy = Millis{4000};
    settings.periods.round_waits_if_unpairable = Millis{10'000};
    settings.periods.between_rated_games = settings.periods.between_series_games = Millis{100};
    return settings;
}

}  // namespace

World::World(std::uint64_t seed, Tally& tally)
    : random_(seed),
      tally_(tally),
      checker_(disk_, true,
               [this](const core::Room& game, core::PlayerId loser) {
                   ensure(!game.starts_afresh() || population_.was_shown(game, loser),
                          "someone lost a game that they never saw");
               }),
      rig_(disk_, random_.next(), single_settings(seed),
           [this](auto to, const auto& message, const auto& id) { population_.receive(to, message, id); }),
      population_(
          random_, disk_, checker_, tally,
          {[this] { return connect(); }, [this](auto from, auto inbound) { rig_.send(from, std::move(inbound)); },
           [this] { return rig_.now(); }, [this](auto connection) { rig_.disconnect(connection); },
           [this](auto connection, bool asleep) { rig_.set_asleep(connection, asleep); }},
          0) {
    rig_.on_dismiss = [this](auto connection, auto why) { population_.dismissed(connection, why); };
    checker_.on_ending = [this](const core::Room& game) {
        population_.check_warned(game);
        checker_.inbox_checker.note_ending(game);
    };
}

core::ConnectionId World::connect() {
    const core::ConnectionId connection = rig_.connect("192.0.2." + std::to_string(random_.between(1, 3)));
    if (random_.percent(30)) {
        rig_.lags[connection] = Millis{random_.between(20, 1500)};
    }
    return connection;
}

/// Notes how long each timed move took, and checks its lag refund once the move is stored.
void World::watch_clocks() {
    for (const core::Record& record : rig_.gathered()) {
        const auto* changed = get_if<core::record::RoomChanged>(&record);
        const core::LiveRoom* live =
            changed != nullptr && changed->moved ? rig_.hub().rooms().find(changed->room->code) : nullptr;
        if (live != nullptr && live->room->clock_runs() && live->room->person(live->room->turn()) != nullptr) {
            think_times_.try_emplace(changed->room, live->room, live->spent(rig_.hub().rooms().clock().now()));
        }
    }
    std::erase_if(think_times_, [&](const auto& entry) {
        const auto& [after, move] = entry;
        const core::LiveRoom* live = rig_.hub().rooms().find(after->code);
        if (live != nullptr && live->room == after) {
            checker_.check_refund(*move.first, *after, move.second);
        }
        return live == nullptr || live->room != move.first;
    });
}

void World::run() {
    for (int taken = 0; taken < steps_per_run; ++taken) {
        step();
        rig_.advance();
        watch_clocks();
        for (const core::ConnectionId connection : std::exchange(rig_.dismissed, {})) {
            rig_.disconnect(connection);
        }
        check_inboxes();
    }
    check_records(disk_);
    wind_down();
    checker_.check_matches_rated_once();
    checker_.tournament_checker.check_finished();
    tally_.pairings += checker_.tournament_checker.pairings();
    tally_.count_games(disk_);
}

/// Compares every inbox with the store, whenever the server has nothing under way and something has changed.
void World::check_inboxes() {
    const auto following = static_cast<std::uint64_t>(
        std::ranges::count_if(population_.clients, [](const auto& each) { return each.inbox.has_value(); }));
    const std::uint64_t mark = disk_.writes * population_.clients.size() * 2 + following;
    if (!rig_.is_quiet() || std::exchange(checked_at_, mark) == mark) {
        return;
    }
    ensure(population_.inbox_differences().empty(), "an inbox is not what the store implies");
    checker_.inbox_checker.check_results_told();
    checker_.note_settled(disk_.writes);
    tally_.inboxes_checked += following;
}

void World::step() {
    const std::size_t roll = random_.below(10'000);
    Population::Client& client = population_.clients.at(random_.below(population_.clients.size()));
    if (roll < 5800) {
        population_.act(client);
    } else if (roll < 5900) {
        rig_.run_read(!random_.percent(2));
    } else if (roll < 6400) {
        rig_.finish_read(!random_.percent(2));
    } else if (roll < 7400) {
        rig_.begin_commit();
    } else if (roll < 7700) {
        rig_.sync();
    } else if (roll < 9000) {
        if (!random_.percent(2)) {
            rig_.sync();
        }
        tally_.failed_commits += rig_.end_commit() && !rig_.hub().healthy() ? 1U : 0U;
    } else if (roll < 9015) {
        population_.put_to_sleep(client);
    } else if (roll < 9030) {
        rig_.storage().disk_is_low = random_.percent(5);
    } else if (roll < 9950) {
        rig_.jump(Millis{random_.between(1, 30)});
    } else if (roll < 9960) {
        rig_.jump(Millis{random_.percent(95) ? random_.between(500, 5000) : random_.between(1, 7'200'000)});
    } else if (roll < 9995) {
        if (client.connection) {
            rig_.disconnect(*client.connection);
        }
        Population::drop(client);
    } else {
        ++tally_.faults;
        std::ranges::for_each(population_.clients, Population::drop);
        if (random_.percent(10)) {
            disk_.add_damaged_room(core::RoomCode::from_random(random_.next()), {});
        }
        rig_.crash(Millis{random_.between(0, 600'000)});
        checker_.check_nothing_lost();
        checker_.forget_refunds();
        checker_.inbox_checker.forget_endings();
        disk_.check_reads_back();
        check_records(disk_);
        if (random_.percent(30)) {
            check_bots_move();
        }
    }
}

void World::check_bots_move() {
    std::vector<std::pair<core::RoomCode, std::int64_t>> due;
    for (const auto& [code, room] : disk_.rooms) {
        if (room->status == core::Status::playing && room->bot(room->turn()) != nullptr) {
            due.emplace_back(code, room->version);
        }
    }
    rig_.pass(Millis{1000});
    for (const auto& [code, version] : due) {
        ensure(disk_.rooms.at(code)->version > version, "a bot whose turn it was did not move");
    }
}

/// Stops the faults, and checks that every request is answered, every game ends, and no memory is leaked.
void World::wind_down() {
    rig_.storage().disk_is_low = false;
    rig_.pass(Millis{1000});
    for (int seconds = 0; seconds < 600 && rig_.hub().sessions().scheduler().waiting() > 0; ++seconds) {
        rig_.pass(Millis{1000});
    }
    check_bots_move();
    for (Population::Client& client : population_.clients) {
        ensure(client.unanswered.empty(), "a request was never answered");
        if (client.connection) {
            rig_.disconnect(*client.connection);
        }
        Population::drop(client);
    }
    rig_.pass(std::chrono::hours{3});
    for (int days = 0; days < 100 && (days < 9 || !disk_.rooms.empty()); ++days) {
        rig_.jump(std::chrono::days{1});
        rig_.settle();
    }
    rig_.pass(std::chrono::hours{1});
    checker_.check_nothing_lost();
    ensure(disk_.rooms.empty(), "a room never closed");
    ensure(rig_.hub().entry_count() == 0, "something stayed in memory");
}

}  // namespace marienbad::test
