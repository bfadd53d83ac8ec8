#include "server/core/tournament/tournaments.hpp"

#include <algorithm>
#include <utility>

#include "server/store/rooms.hpp"
#include "server/store/tournaments.hpp"

namespace marienbad::core {
namespace {

constexpr Millis tournament_tick{100};
constexpr std::size_t most_unfinished = 1000;
constexpr std::size_t most_unfinished_each = 5;

}  // namespace

TournamentRunner& Tournaments::runner_of(RoomCode code) {
    auto& runner = runners_[code];
    runner = runner ? runner : std::make_shared<TournamentRunner>(world_, code);
    next_tick_ = std::min(next_tick_, world_.context.now.instant + tournament_tick);
    return *runner;
}

void Tournaments::call(Call call) {
    if (const auto* wish = get_if<protocol::request::OpenTournament>(&call.request)) {
        return open(*wish, call);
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
        runner_of(code).rename(credentials.player);
    }
}

void Tournaments::clear() {
    for (const auto& [code, runner] : std::exchange(runners_, {})) {
        runner->refuse_waiting(refusal("unavailable"));
    }
    knows_all_ = false;
    next_tick_ = {};
    ++generation_;
}

void Tournaments::open(const protocol::request::OpenTournament& wish, const Call& call) {
    Context& context = world_.context;
    auto made = tournament_from(wish, call.player.id, context.now.wall);
    if (const auto* error = get_if<protocol::Error>(&made)) {
        return context.listener->answer(call.connection, {*error});
    }
    auto& tournament = get<Tournament>(made);
    tournament.code = RoomCode::from_random(context.secrets.bits());
    const auto check =
        [tournament, limited = context.settings.limits.enforced](Database& database) -> std::optional<protocol::Error> {
        const auto all = store::unfinished_tournaments(database);
        if (all.size() >= most_unfinished) {
            return refusal("server_full_of_tournaments");
        }
        if (limited && std::cmp_greater_equal(std::ranges::count(all, tournament.organiser, &Tournament::organiser),
                                              most_unfinished_each)) {
            return refusal("too_many_tournaments");
        }
        return store::is_code_taken(database, tournament.code) ? std::optional{refusal("unavailable")} : std::nullopt;
    };
    context.reads.read(check, [this, tournament, call, generation = generation_](const auto& found) {
        if (const auto error =
                generation == generation_ ? found.value_or(refusal("unavailable")) : refusal("unavailable")) {
            return world_.context.listener->answer(call.connection, {*error});
        }
        store_new(tournament, call);
    });
}

/// The organiser is then answered as one who follows it.
void Tournaments::store_new(const Tournament& tournament, const Call& call) {
    const auto change = std::make_shared<const TournamentChange>(TournamentChange{tournament});
    world_.context.journal.write({record::TournamentChanged{change}}, [this, tournament, call](bool stored) {
        if (!stored) {
            return world_.context.listener->answer(call.connection, {refusal("unavailable")});
        }
        const Topic at = Topic::of_tournament(tournament.code);
        subscribe(at, {call.connection, call.player.id});
        world_.context.listener->answer(call.connection, {standings_of(tournament, {}, 0, 0, world_.context.now.wall),
                                                          Answer::Then::subscribe, at});
    });
}

/// For the tournaments that are unfinished, once; and for results that are not counted yet.
void Tournaments::look_in_store() {
    using Found = std::pair<std::vector<row::Tournament>, std::vector<std::pair<RoomCode, Pairing>>>;
    looking_ = true;
    const auto read = [knows_all = knows_all_](Database& database) {
        return Found{knows_all ? std::vector<row::Tournament>{} : store::unfinished_tournaments(database),
                     store::uncounted_results(database, max_entrants)};
    };
    world_.context.reads.read(read, [this, generation = generation_](const std::optional<Found>& found) {
        looking_ = false;
        if (!found || generation != generation_) {
            return;
        }
        knows_all_ = true;
        for (const Tournament& tournament : found->first) {
            runner_of(tournament.code);
        }
        for (const auto& [code, result] : found->second) {
            runner_of(code).take_result(result);
        }
    });
}

void Tournaments::advance() {
    const Instant now = world_.context.now.instant;
    const RoomClock& clock = world_.rooms.clock();
    if (now < next_tick_) {
        return;
    }
    next_tick_ = now + tournament_tick;
    if (clock.is_stopped()) {
        std::ranges::for_each(runners_, [](const auto& each) { each.second->refuse_waiting(refusal("unavailable")); });
    }
    if (clock.is_stopped() || !is_in_charge()) {
        return;
    }
    Instant earliest = knows_all_ ? never : now;
    bool awaiting = false;
    for (const auto& [code, runner] : runners_) {
        runner->advance();
        awaiting = awaiting || runner->awaits_results();
        earliest = std::min(earliest, clock.in_real_time(runner->next_deadline()));
    }
    std::erase_if(runners_, [](const auto& each) { return each.second->is_spent(); });
    if (!looking_ && (awaiting || !knows_all_)) {
        look_in_store();
    }
    next_tick_ = std::max(next_tick_, earliest);
}

}  // namespace marienbad::core
