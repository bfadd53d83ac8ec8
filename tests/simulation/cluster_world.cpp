#include "tests/simulation/cluster_world.hpp"

#include <algorithm>
#include <utility>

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

core::Settings cluster_settings() {
    core::Settings settings;
    settings.operator_key = Rig::digest_of(Population::key);
    settings.periods.bot_delay = 20ms;
    settings.periods.claim_after = 2s;
    settings.periods.between_rated_games = 100ms;
    settings.periods.first_move_timed = settings.periods.first_move_untimed = 20s;
    settings.periods.between_series_games = 100ms;
    settings.periods.seat_idle = 8s;
    settings.periods.deserted = 5s;
    settings.periods.idle = 1min;
    return settings;
}

}  // namespace

ClusterWorld::ClusterWorld(std::uint64_t seed, Tally& tally)
    : tally_(tally),
      site_{.random = game::Random(seed),
            .settings = cluster_settings(),
            .receiver = [this](auto to, const auto& message, const auto& id) { population_.receive(to, message, id); },
            .on_dismiss = [this](auto connection, auto why) { population_.dismissed(connection, why); }},
      machines_{Machine(site_), Machine(site_), Machine(site_)},
      witness_(site_.disk, false, [this](const core::Room& game, core::PlayerId loser) { check_loss(game, loser); }),
      population_(site_.random, site_.disk, witness_, tally,
                  {[this] { return connect(); },
                   [this](core::ConnectionId from, const protocol::Inbound& inbound) {
                       Machine* machine = doors_.at(from);
                       machine->post(1ms, [machine, from, inbound] { machine->rig().send(from, inbound); });
                   },
                   [this] { return site_.schedule.now(); }, true, false},
                  steady_clients) {}

void ClusterWorld::run() {
    for (Machine& machine : machines_) {
        machine.boot();
    }
    for (Population::Client& client : population_.clients) {
        keep_acting(client);
    }
    play(3s);
    for (int fault = 0; fault < faults_per_run; ++fault, ++tally_.faults) {
        strike();
        if (site_.random.percent(50)) {
            play(time_to_repair);
            check_repairs();
        } else {
            play(Millis{site_.random.between(2000, 5000)});
        }
    }
    wind_down();
    tally_.failed_commits += site_.failed_commits;
    tally_.count_games(site_.disk);
}

std::optional<core::ConnectionId> ClusterWorld::connect() {
    Machine& machine = machines_.at(site_.random.below(machines_.size()));
    if (!machine.is_healthy()) {
        return std::nullopt;
    }
    const core::ConnectionId connection = machine.rig().connect();
    doors_[connection] = &machine;
    return connection;
}

void ClusterWorld::hang_up(Population::Client& client) {
    if (const auto connection = client.connection) {
        Machine* machine = doors_.at(*connection);
        machine->post(1ms, [machine, connection] { machine->rig().disconnect(*connection); });
    }
    Population::drop(client);
}

void ClusterWorld::keep_acting(Population::Client& client) {
    // Clients act less often between games, so that each fault costs less to simulate.
    const bool in_game = !client.room.empty() && (!client.state || client.state->turn || client.state->match);
    site_.schedule.after(Millis{site_.random.between(30, in_game ? 200 : 900)}, [this, &client] {
        if (!acting_) {
            return;
        }
        const bool waited_too_long =
            !client.unanswered.empty() && client.asked_at + patience < site_.schedule.now().instant;
        // Clients that are not steady hang up only at random, so that some wait until the server's timeouts fire.
        if (client.steady ? waited_too_long : site_.random.below(waited_too_long ? 20 : 500) == 0) {
            hang_up(client);
        }
        population_.act(client);
        keep_acting(client);
    });
}

void ClusterWorld::play(Millis duration) {
    for (; duration > 0ms; duration -= 100ms) {
        site_.schedule.pass(100ms);
        check_one_owner();
    }
}

/// Injects one random fault, lets the clients play through it, and then ends it.
void ClusterWorld::strike() {
    game::Random& random = site_.random;
    Machine& victim = machines_.at(random.below(machines_.size()));
    const Millis length{random.percent(4) ? 45'000 : random.between(200, 9000)};
    const auto for_all = [&](auto action) { std::ranges::for_each(machines_, action); };
    const auto cut_from_bus = [&](Machine& machine) {
        machine.reaches_bus = false;
        machine.post(Millis{random.between(0, 3000)}, [&machine] { machine.knows_bus_is_lost = !machine.reaches_bus; });
    };
    switch (random.below(10)) {
        case 0:
            site_.loss_percent = random.between(1, 30);
            break;
        case 1:
            site_.late_percent = random.between(1, 10);
            site_.loss_percent = random.between(0, 5);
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
            site_.disk.add_damaged_room(code, victim.is_healthy() ? victim.rig().node().epoch() : store::Epoch{});
            return replace(victim, length);
        }
        case 7:
            victim.retire();
            site_.schedule.pass(20ms);
            return replace(victim, length);
        case 8:
            for_all(cut_from_bus);
            break;
        default:
            for_all([](Machine& machine) { machine.reaches_database = false; });
            break;
    }
    play(length);
    site_.loss_percent = site_.late_percent = 0;
    for_all([](Machine& machine) {
        machine.reaches_bus = machine.reaches_database = true;
        machine.knows_bus_is_lost = false;
    });
}

void ClusterWorld::replace(Machine& victim, Millis downtime) {
    for (Population::Client& client : population_.clients) {
        if (client.connection && doors_.at(*client.connection) == &victim) {
            Population::drop(client);
        }
    }
    victim.kill();
    play(downtime);
    victim.boot();
}

void ClusterWorld::check_loss(const core::Room& game, core::PlayerId loser) {
    const auto is_victim = [&](const Population::Client& client) {
        return client.steady && client.player == core::to_string(loser) && client.room == game.code.str();
    };
    ensure(!acting_ || game.result->reason != core::EndReason::timeout ||
               std::ranges::none_of(population_.clients, is_victim),
           "someone lost on time for an outage of ours");
}

void ClusterWorld::check_one_owner() {
    for (Machine& machine : machines_) {
        if (machine.is_healthy()) {
            machine.rig().hub().rooms().for_each([&](const core::LiveRoom& live) {
                const auto owner = site_.disk.owners.find(live.room->code);
                ensure(owner == site_.disk.owners.end() ? live.locked : owner->second == machine.rig().node().epoch(),
                       "a room has two owners");
            });
        }
    }
}

void ClusterWorld::check_repairs() {
    ensure(std::ranges::all_of(machines_, &Machine::is_healthy), "a node stayed down");
    site_.disk.check_reads_back();
    ensure(site_.disk.damaged.empty(), "an unreadable room was not set aside");
    for (const Population::Client& client : population_.clients) {
        for (const auto& [code, room] : site_.disk.rooms) {
            const bool untold = client.steady && client.queued_at && !room->host && room->created > *client.queued_at &&
                                room->created + 2s < site_.schedule.now().wall &&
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
                    person != nullptr && *person != site_.disk.current(person->id)) {
                    found.insert(live.room->code.str() + person->name);
                }
            }
        });
    }
    for (const Population::Client& client : population_.clients) {
        if (client.greeted && !population_.token_is_valid(client)) {
            found.insert(client.token);
        }
    }
    return found;
}

/// Stops the faults, and checks that every request is answered, every game ends, and no memory is leaked.
void ClusterWorld::wind_down() {
    acting_ = false;
    play(time_to_repair);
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
                              std::ranges::count(site_.disk.tournaments, core::TournamentStatus::waiting,
                                                 [](const auto& each) { return each.second.tournament.status; }));
    };
    constexpr int most_minutes = 35;
    for (int minutes = 0; minutes < most_minutes && !(site_.disk.rooms.empty() && is_empty()); ++minutes) {
        site_.schedule.pass(1min);
    }
    witness_.check_nothing_lost();
    witness_.check_matches_rated_once();
    witness_.arbiter.check_finished();
    tally_.pairings += witness_.arbiter.pairings();
    ensure(site_.disk.rooms.empty(), "a room never closed");
    ensure(is_empty(), "something stayed in memory");
}

}  // namespace marienbad::test
