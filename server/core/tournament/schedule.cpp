// The part of TournamentRunner that moves a tournament on by itself: its start, its results, its draws and its end.

#include <algorithm>
#include <utility>

#include "server/core/tournament/runner.hpp"
#include "server/game/match.hpp"
#include "server/store/rooms.hpp"

namespace marienbad::core {
namespace {

constexpr std::chrono::days longest_unstarted{8};

}  // namespace

void TournamentRunner::take_result(const Pairing& decided) {
    results_[decided.room.value()] = decided;
}

void TournamentRunner::step() {
    Tournament next = current();
    const WallTime date = world_.context.now.wall;
    const bool arena = next.system == System::arena;
    const auto store_with = [&](TournamentStatus status) {
        next.status = status;
        store({next});
    };
    if (next.status == TournamentStatus::waiting) {
        if (next.starts && *next.starts <= date && can_start(next, scoreboard_)) {
            store_with(TournamentStatus::running);
        } else if (next.created + longest_unstarted <= date) {
            store_with(TournamentStatus::finished);
        }
        return;
    }
    count_results();
    if (busy_ || next.status == TournamentStatus::finished) {
        return;
    }
    const bool is_up = next.ending || (arena ? next.left == Millis{0} : next.round == next.length);
    if (is_up && scoreboard_.under_way() == 0) {
        store_with(TournamentStatus::finished);
    } else if (arena && !next.ending && (is_up || stored_at_ + arena_checkpoint <= now())) {
        next.ending = is_up;
        store({next});
    } else if (!is_up && is_time_to_draw()) {
        draw();
    }
}

/// Whoever did not come is paused in the same commit.
void TournamentRunner::count_results() {
    TournamentChange change{current()};
    for (const auto& [room, decided] : std::exchange(results_, {})) {
        const Scoreboard::Row* first = scoreboard_.find(decided.players[Seat::first]);
        if (first == nullptr || first->room != room) {
            continue;
        }
        change.counted.push_back(decided);
        for (const Seat seat : game::both_seats) {
            if (decided.absent[seat]) {
                change.entrants.push_back({scoreboard_.find(decided.players[seat])->player, true});
            }
        }
    }
    if (!change.counted.empty()) {
        store(std::move(change));
    }
}

bool TournamentRunner::is_time_to_draw() const {
    const bool round_is_over = scoreboard_.under_way() == 0 && scoreboard_.last_result() + tournament_->pause <= now();
    const bool has_room = world_.rooms.size() + scoreboard_.size() / 2 <= world_.context.settings.limits.rooms;
    return next_draw_ <= now() && has_room && (tournament_->system == System::arena || round_is_over);
}

/// The matching is made beside the store's lookups, so that a large one holds no game up.
void TournamentRunner::draw() {
    // In a larger arena more come free meanwhile, and so can be given opponents nearer their rank.
    next_draw_ = now() + std::chrono::microseconds{500 * scoreboard_.size()};
    std::vector<Contender> contenders = contenders_in(*tournament_, scoreboard_, now());
    const System system = tournament_->system;
    if (system == System::arena && contenders.size() < 2) {
        return;
    }
    std::vector<std::size_t> numbers;
    std::ranges::transform(contenders, std::back_inserter(numbers), &Contender::number);
    std::vector<RoomCode> codes(contenders.size() / 2);
    std::ranges::generate(codes, [&] { return RoomCode::from_random(world_.context.secrets.bits()); });
    const bool nobody_else = contenders.size() == scoreboard_.active();
    const auto make = [contenders = std::move(contenders), codes, system, nobody_else](Database& database) {
        const Draw drawn = system == System::swiss ? draw_swiss(contenders) : draw_arena(contenders, nobody_else);
        const bool all_free =
            std::set(codes.begin(), codes.end()).size() == codes.size() &&
            std::ranges::none_of(codes, [&](RoomCode code) { return store::is_code_taken(database, code); });
        return all_free ? std::optional{drawn} : std::nullopt;
    };
    busy_ = true;
    world_.context.lookups.read(make, [this, alive = weak_from_this(), numbers, codes](const auto& drawn) {
        if (alive.expired()) {
            return;
        }
        busy_ = false;
        if (drawn && *drawn) {
            open_pairings(numbers, **drawn, codes);
        }
        if (!busy_) {
            serve_waiting();
        }
    });
}

void TournamentRunner::open_pairings(const std::vector<std::size_t>& numbers, const Draw& drawn,
                                     const std::vector<RoomCode>& codes) {
    TournamentChange change{current()};
    Tournament& next = change.next;
    const auto player_at = [&](std::size_t place) { return scoreboard_.rows()[numbers[place]].player; };
    if (drawn.pairs.empty() && next.system == System::swiss) {
        next.status = TournamentStatus::finished;  // All who are left have met.
        return store(std::move(change));
    }
    if (drawn.pairs.empty() || (next.system == System::arena && next.left == Millis{0})) {
        return;
    }
    next.round += next.system == System::swiss ? 1 : 0;
    NewRooms rooms;
    for (const auto& [one, another] : drawn.pairs) {
        Room room = TournamentMatch::open(next, {{player_at(one), player_at(another)}}, world_.context.random);
        room.code = codes.at(rooms.size());
        room.created = world_.context.now.wall;
        require(!room.fault(), room.fault().value_or(""));
        change.opened.push_back({room.code, next.round, {{player_at(one).id, player_at(another).id}}});
        rooms.push_back(std::make_shared<const Room>(std::move(room)));
    }
    if (drawn.bye) {
        change.opened.push_back({.round = next.round,
                                 .players = {{player_at(*drawn.bye).id}},
                                 .points = {{game::games_in_match}},
                                 .counted = true});
    }
    store(std::move(change), {}, rooms);
}

}  // namespace marienbad::core
