#include "tests/simulation/cluster_world.hpp"

#include <algorithm>
#include <utility>

#include "tests/simulation/record_checker.hpp"

namespace marienbad::test {
namespace {

using namespace std::chrono_literals;
using core::Millis;

constexpr int faults_per_run = 25;
constexpr std::size_t steady_clients = 4;
/// A client that has had no answer for this long tries another node, as the page does.
constexpr Millis patience = 3s;
/// Long enough for a lease to run out and its rooms to be adopted.
constexpr Millis time_to_repair = 9s;
/// After a fault, a dead node's rooms are adopted within this time.
constexpr Millis time_to_settle = 6s;
/// A node that alone has lost the database sends its clients elsewhere within this time.
constexpr Millis time_to_move_clients = 4s;

core::Settings cluster_settings() {
    core::Settings settings;
    settings.limits.large_tournament = 3;
    settings.operator_key = Rig::digest_of(Population::key);
    settings.periods.bot_delay = 20ms;
    settings.periods.claim_after = 2s;
    settings.periods.between_rated_games = 100ms;
    settings.periods.first_move_timed = settings.periods.first_move_untimed = 20s;
    settings.periods.between_series_games = 100ms;
    settings.periods.seat_idle = 8s;
    settings.periods.deserted = 5s;
    settings.periods.sleep_grace = 20s;
    settings.periods.round_waits_for_most = 10s;
    settings.periods.round_waits_if_unpairable = 30s;
    settings.periods.idle = 1min;
    return settings;
}

}  // namespace

ClusterWorld::ClusterWorld(std::uint64_t seed, Tally& tally)
    : tally_(tally),
      environment_{
          .random = game::Random(seed),
          .settings = cluster_settings(),
          .receiver = [this](auto to, const auto& message, const auto& id) { population_.receive(to, message, id); },
          .on_dismiss = [this](auto connection, auto why) { on_dismiss(connection, why); }},
      machines_{Machine(environment_), Machine(environment_), Machine(environment_)},
      checker_(environment_.disk, false,
               [this](const core::Room& game, core::PlayerId loser) { check_loss(game, loser); }),
      population_(environment_.random, environment_.disk, checker_, tally,
                  {[this] { return connect(); },
                   [this](core::ConnectionId from, const protocol::Inbound& inbound) {
                       Machine* machine = machine_of_.at(from);
                       machine->post(1ms, [machine, from, inbound] { machine->rig().send(from, inbound); });
                   },
                   [this] { return environment_.schedule.now(); },
                   [this](core::ConnectionId connection) {
                       Machine* machine = machine_of_.at(connection);
                       machine->post(1ms, [machine, connection] { machine->rig().disconnect(connection); });
                   },
                   [this](core::ConnectionId connection, bool asleep) {
                       Machine* machine = machine_of_.at(connection);
                       machine->post(1ms, [=] { machine->rig().set_asleep(connection, asleep); });
                   },
                   true},
                  steady_clients) {
    checker_.on_ending = [this](const core::Room& game) {
        if (is_calm()) {
            population_.check_warned(game);
        }
    };
}

void ClusterWorld::run() {
    for (Machine& machine : machines_) {
        machine.boot();
    }
    for (Population::Client& client : population_.clients) {
        keep_acting(client);
    }
    play(3s);
    for (int fault = 0; fault < faults_per_run; ++fault, ++tally_.faults) {
        check_records(environment_.disk);
        inject_fault();
        calm_from_ = environment_.schedule.now().instant + time_to_settle;
        if (environment_.random.percent(50)) {
            play(time_to_repair);
            check_repairs();
        } else {
            play(Millis{environment_.random.between(2000, 5000)});
        }
    }
    wind_down();
    tally_.failed_commits += environment_.failed_commits;
    tally_.count_games(environment_.disk);
}

std::optional<core::ConnectionId> ClusterWorld::connect() {
    Machine& machine = machines_.at(environment_.random.below(machines_.size()));
    if (!machine.is_healthy()) {
        return std::nullopt;
    }
    const core::ConnectionId connection = machine.rig().connect();
    machine_of_[connection] = &machine;
    return connection;
}

void ClusterWorld::hang_up(Population::Client& client) {
    if (const auto connection = client.connection) {
        Machine* machine = machine_of_.at(*connection);
        machine->post(1ms, [machine, connection] { machine->rig().disconnect(*connection); });
    }
    Population::drop(client);
}

void ClusterWorld::on_dismiss(core::ConnectionId connection, core::Dismissal why) {
    ensure(why != core::Dismissal::go_elsewhere || !outage_is_shared_,
           "a node sent its clients elsewhere for an outage that every node had");
    population_.dismissed(connection, why);
}

void ClusterWorld::keep_acting(Population::Client& client) {
    // Clients act less often between games, so that each fault costs less to simulate.
    const bool in_game = !client.room.empty() && (!client.state || client.state->turn || client.state->match);
    environment_.schedule.after(Millis{environment_.random.between(30, in_game ? 200 : 900)}, [this, &client] {
        if (!acting_) {
            return;
        }
        const bool waited_too_long =
            !client.unanswered.empty() && client.asked_at + patience < environment_.schedule.now().instant;
        // Clients that are not steady hang up only at random, so that some wait until the server's timeouts fire.
        if (client.steady ? waited_too_long : environment_.random.below(waited_too_long ? 20 : 500) == 0) {
            hang_up(client);
        }
        if (!client.steady && environment_.random.below(300) == 0) {
            population_.put_to_sleep(client);
        }
        population_.act(client);
        keep_acting(client);
    });
}

void ClusterWorld::play(Millis duration) {
    for (; duration > 0ms; duration -= 100ms) {
        environment_.schedule.pass(100ms);
        check_one_owner();
        check_inboxes();
    }
}

/// Injects one random fault, lets the clients play through it, and then ends it.
void ClusterWorld::inject_fault() {
    game::Random& random = environment_.random;
    Machine& victim = machines_.at(random.below(machines_.size()));
    const Millis length{random.percent(4) ? 45'000 : random.between(200, 9000)};
    const auto for_all = [&](auto action) { std::ranges::for_each(machines_, action); };
    const auto cut_from_bus = [&](Machine& machine) {
        machine.reaches_bus = false;
        machine.post(Millis{random.between(0, 3000)}, [&machine] { machine.knows_bus_is_lost = !machine.reaches_bus; });
    };
    const bool was_calm = is_calm();
    calm_from_ = core::never;
    outage_is_shared_ = false;
    if (random.percent(2)) {
        return stop_for_days();
    }
    switch (random.below(10)) {
        case 0:
            environment_.loss_percent = random.between(1, 30);
            break;
        case 1:
            environment_.late_percent = random.between(1, 10);
            environment_.loss_percent = random.between(0, 5);
            break;
        case 2:
            cut_from_bus(victim);
            break;
        case 3:
            victim.reaches_bus = false;  // The node is not told that it has lost the bus.
            break;
        case 4:
            victim.reaches_database = false;
            break;
        case 5:
            victim.freeze();
            play(length);
            return victim.thaw();
        case 6: {
            // Kills a node and puts a corrupt row among its rooms, for the node that adopts them to set aside.
            const auto code = core::RoomCode::from_random(random.next());
            environment_.disk.add_damaged_room(code,
                                               victim.is_healthy() ? victim.rig().node().epoch() : store::Epoch{});
            return replace(victim, length);
        }
        case 7:
            victim.retire();
            environment_.schedule.pass(20ms);
            return replace(victim, length);
        case 8:
            for_all(cut_from_bus);
            outage_is_shared_ = was_calm;
            break;
        default:
            for_all([](Machine& machine) { machine.reaches_database = false; });
            outage_is_shared_ = was_calm;
            break;
    }
    play(length);
    if (was_calm && !outage_is_shared_ && !victim.reaches_database && length > time_to_move_clients) {
        ensure(std::ranges::none_of(population_.clients, [&](const auto& each) { return is_on(each, victim); }),
               "a node that was alone in its trouble kept its clients");
    }
    environment_.loss_percent = environment_.late_percent = 0;
    for_all([](Machine& machine) {
        machine.reaches_bus = machine.reaches_database = true;
        machine.knows_bus_is_lost = false;
    });
}

void ClusterWorld::kill(Machine& victim) {
    for (Population::Client& client : population_.clients) {
        if (is_on(client, victim)) {
            Population::drop(client);
        }
    }
    victim.kill();
}

void ClusterWorld::replace(Machine& victim, Millis downtime) {
    kill(victim);
    play(downtime);
    victim.boot();
}

/// Heartbeats make days too slow to simulate, so they pass while every node is down.
void ClusterWorld::stop_for_days() {
    std::ranges::for_each(machines_, [&](Machine& machine) { kill(machine); });
    play(time_to_settle);
    environment_.schedule.skip_days(2);
    std::ranges::for_each(machines_, &Machine::boot);
}

void ClusterWorld::check_loss(const core::Room& game, core::PlayerId loser) {
    const auto is_victim = [&](const Population::Client& client) {
        return client.steady && client.player == core::to_string(loser) && client.room == game.code.str();
    };
    ensure(!acting_ || !game.clock || game.result->reason != core::EndReason::timeout ||
               std::ranges::none_of(population_.clients, is_victim),
           "someone lost on time for an outage of ours");
}

void ClusterWorld::check_one_owner() {
    for (Machine& machine : machines_) {
        if (machine.is_healthy()) {
            machine.rig().hub().rooms().for_each([&](const core::LiveRoom& live) {
                const auto owner = environment_.disk.owners.find(live.room->code);
                ensure(owner == environment_.disk.owners.end() ? live.locked
                                                               : owner->second == machine.rig().node().epoch(),
                       "a room has two owners");
            });
        }
    }
}

/// Something is always on its way in a cluster, so an inbox may differ from the store, but not in one way for long.
void ClusterWorld::check_inboxes() {
    constexpr Millis longest_difference = 1s;
    constexpr std::size_t checks_remembered = 20;
    checker_.inbox_checker.allow_transit(Millis{environment_.late_percent > 0 ? Machine::longest_delay_ms : 0});
    if (!is_calm()) {
        differing_since_.clear();
        recent_writes_.clear();
        return checker_.note_settled(0);
    }
    const core::Instant now = environment_.schedule.now().instant;
    const std::set<std::string> different = population_.inbox_differences();
    std::erase_if(differing_since_, [&](const auto& each) { return !different.contains(each.first); });
    for (const std::string& item : different) {
        ensure(now < differing_since_.try_emplace(item, now).first->second + longest_difference,
               "an inbox is not what the store implies");
    }
    tally_.inboxes_checked += static_cast<std::uint64_t>(
        std::ranges::count_if(population_.clients, [](const auto& each) { return each.inbox.has_value(); }));

    recent_writes_.push_back(environment_.disk.writes);
    if (recent_writes_.size() > checks_remembered) {
        checker_.note_settled(recent_writes_.front());
        recent_writes_.pop_front();
    }
}

void ClusterWorld::check_repairs() {
    ensure(std::ranges::all_of(machines_, &Machine::is_healthy), "a node stayed down");
    environment_.disk.check_reads_back();
    ensure(environment_.disk.damaged.empty(), "an unreadable room was not set aside");
    for (const Population::Client& client : population_.clients) {
        for (const auto& [code, room] : environment_.disk.rooms) {
            const bool untold = client.steady && client.queued_at && !room->host && room->created > *client.queued_at &&
                                room->created + 2s < environment_.schedule.now().wall &&
                                room->status == core::Status::playing &&
                                room->seat_of(core::parse_player_id(client.player).value());
            ensure(!untold, "a player was paired and never heard of it");
        }
    }
    // A recent change may still be propagating, so the check fails only if an identity is still stale a second later.
    const std::set<std::string> stale = stale_identities();
    play(1s);
    for (const std::string& still : stale_identities()) {
        ensure(!stale.contains(still), "a room shows an old name, or a signed-out device is still connected");
    }
}

std::set<std::string> ClusterWorld::stale_identities() {
    std::set<std::string> found;
    for (Machine& machine : machines_) {
        machine.rig().hub().rooms().for_each([&](const core::LiveRoom& live) {
            for (const core::Seat seat : game::both_seats) {
                if (const auto* person = live.room->person(seat);
                    person != nullptr && *person != environment_.disk.current(person->id)) {
                    found.insert(live.room->code.str() + person->name);
                }
            }
        });
    }
    for (const Population::Client& client : population_.clients) {
        if (client.greeted && !client.anonymous && !population_.token_is_valid(client)) {
            found.insert(client.token);
        }
    }
    return found;
}

/// Stops the faults, and checks that every request is answered, every game ends, and no memory is leaked.
void ClusterWorld::wind_down() {
    acting_ = false;
    play(time_to_repair);
    for (int requests = 0; requests < 1000 && population_.close_lasting_room(); ++requests) {
        play(200ms);
    }
    for (Population::Client& client : population_.clients) {
        ensure(client.unanswered.empty(), "a request was never answered");
        hang_up(client);
    }
    // A tournament that never started is kept for days.
    const auto is_empty = [&] {
        std::size_t entries = 0;
        for (Machine& machine : machines_) {
            entries += machine.rig().hub().entry_count() + machine.rig().node().entry_count();
            // Some rate limit buckets take hours to refill. World checks that those are freed.
            entries -= machine.rig().limiter().entry_count();
        }
        return std::cmp_equal(entries,
                              std::ranges::count(environment_.disk.tournaments, core::TournamentStatus::waiting,
                                                 [](const auto& each) { return each.second.tournament.status; }));
    };
    constexpr int most_minutes = 35;
    for (int minutes = 0; minutes < most_minutes && !(environment_.disk.rooms.empty() && is_empty()); ++minutes) {
        environment_.schedule.pass(1min);
    }
    checker_.check_nothing_lost();
    checker_.check_matches_rated_once();
    checker_.tournament_checker.check_finished();
    tally_.pairings += checker_.tournament_checker.pairings();
    ensure(environment_.disk.rooms.empty(), "a room never closed");
    ensure(is_empty(), "something stayed in memory");
}

}  // namespace marienbad::test
