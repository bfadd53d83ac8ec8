#include "server/core/tournament/tournaments.hpp"

#include <algorithm>
#include <utility>

#include "server/core/tournament/terms.hpp"
#include "server/store/rooms.hpp"
#include "server/store/tournaments.hpp"

namespace marienbad::core {
namespace {

constexpr Millis tournament_tick{100};
constexpr std::size_t most_unfinished = 1000;
constexpr std::size_t most_unfinished_each = 5;

std::optional<protocol::Error> why_not_open(Database& database, const Tournament& tournament, bool limits_enforced) {
    if (store::count_unfinished_tournaments(database) >= most_unfinished) {
        return refusal("server_full_of_tournaments");
    }
    if (limits_enforced &&
        store::count_unfinished_tournaments(database, tournament.organiser) >= most_unfinished_each) {
        return refusal("too_many_tournaments");
    }
    return store::is_code_taken(database, tournament.code) ? std::optional{refusal("unavailable")} : std::nullopt;
}

}  // namespace

TournamentRunner& Tournaments::runner_of(RoomCode code) {
    next_tick_ = std::min(next_tick_, world_.context.now.instant + tournament_tick);
    return runners_.try_emplace(code, world_, code).first->second;
}

void Tournaments::call(Call call) {
    const ConnectionId caller = call.connection;
    if (is<protocol::request::OpenTournament>(call.request)) {
        return world_.context.run_call(caller, open(std::move(call)));
    }
    const RoomCode code{call.to.id};
    runner_of(code).call(std::move(call));
}

void Tournaments::unsubscribe(Topic from, ConnectionId connection) {
    if (runners_.contains({from.id})) {
        runner_of({from.id}).unsubscribe(connection);
    }
}

void Tournaments::update(const Credentials& credentials) {
    for (const auto& [code, runner] : runners_) {
        runner_of(code).update(credentials);
    }
}

void Tournaments::clear() {
    for (auto& [code, runner] : std::exchange(runners_, {})) {
        runner.refuse_waiting(refusal("unavailable"));
    }
    loaded_unfinished_ = false;
    next_tick_ = {};
    polling_.cancel();
}

/// Creates a tournament, and subscribes its organiser to it.
Task<> Tournaments::open(Call call) {
    Context& context = world_.context;
    auto made = tournament_from(get<protocol::request::OpenTournament>(call.request), call.player.id, context.now.wall);
    if (const auto* error = get_if<protocol::Error>(&made)) {
        co_return context.listener->answer(call.connection, {*error});
    }
    auto& tournament = get<Tournament>(made);
    tournament.code = RoomCode::from_random(context.secrets.bits());
    tournament.address_group = group_of_address(call.options.ip_hash);
    auto error = co_await context.reads.read(why_not_open, tournament, context.settings.limits.enforced);
    // This rate limit is applied here, not in Admission, so that it is shared by all nodes.
    error = error ? error : context.limiter.admit("tournaments", {.ip_hash = call.options.ip_hash});
    if (error) {
        co_return context.listener->answer(call.connection, {*error});
    }
    if (!context.is_leader()) {
        throw Unavailable{};
    }
    const Records records{
        record::TournamentChanged{std::make_shared<const TournamentChange>(TournamentChange{tournament})}};
    co_await context.journal.commit(records);
    const Topic topic = Topic::of_tournament(tournament.code);
    subscribe(topic, {call.connection, call.player.id});
    context.listener->answer(call.connection,
                             {standings_of(tournament, {}, 0, 0, context.now.wall), Answer::Then::subscribe, topic});
}

/// Reads the results that are not counted yet. The first time, it also starts a runner for each unfinished tournament.
Task<> Tournaments::poll_store() {
    if (!loaded_unfinished_) {
        const auto unfinished = co_await world_.context.reads.read(store::unfinished_tournaments);
        loaded_unfinished_ = true;
        for (const Tournament& tournament : unfinished) {
            runner_of(tournament.code);
        }
    }
    const auto results = co_await world_.context.reads.read(store::uncounted_results, max_entrants);
    for (const auto& [code, result] : results) {
        runner_of(code).take_result(result);
    }
}

void Tournaments::advance() {
    const Instant now = world_.context.now.instant;
    const RoomClock& clock = world_.rooms.clock();
    pauses_.advance();
    if (now < next_tick_) {
        return;
    }
    next_tick_ = now + tournament_tick;
    if (clock.is_stopped()) {
        std::ranges::for_each(runners_, [](auto& each) { each.second.refuse_waiting(refusal("unavailable")); });
    }
    if (clock.is_stopped() || !world_.context.is_leader()) {
        return;
    }
    Instant earliest = loaded_unfinished_ ? never : now;
    bool awaiting = false;
    for (auto& [code, runner] : runners_) {
        runner.advance();
        awaiting = awaiting || runner.awaits_results();
        earliest = std::min(earliest, clock.in_real_time(runner.next_deadline()));
    }
    std::erase_if(runners_, [](const auto& each) { return each.second.is_spent(); });
    if (polling_.idle() && (awaiting || !loaded_unfinished_)) {
        polling_.start(poll_store());
    }
    next_tick_ = std::max(next_tick_, earliest);
}

}  // namespace marienbad::core
