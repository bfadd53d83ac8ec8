#include "server/core/tournament/scoreboard.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "server/model/views.hpp"

namespace marienbad::core {

Scoreboard::Scoreboard(const StoredTournament& stored, Instant now) {
    std::ranges::for_each(stored.entrants, [&](const Entrant& entrant) { set(entrant); });
    for (const Pairing& pairing : stored.pairings) {
        open(pairing);
        if (pairing.room && pairing.counted) {
            count(pairing, now);
        }
    }
}

void Scoreboard::apply(const TournamentChange& change, Instant now) {
    std::ranges::for_each(change.entrants, [&](const Entrant& entrant) { set(entrant); });
    std::ranges::for_each(change.counted, [&](const Pairing& pairing) { count(pairing, now); });
    std::ranges::for_each(change.opened, [&](const Pairing& pairing) { open(pairing); });
}

void Scoreboard::set(const Entrant& entrant) {
    const auto [entry, is_new] = numbers_.try_emplace(entrant.player.id, rows_.size());
    Row& row = is_new ? rows_.emplace_back(Row{{entrant.player}}) : rows_[entry->second];
    removed_ += entrant.removed && !row.removed ? 1 : 0;
    if (is_new || entrant.removed) {
        ranking_.reset();
    }
    row.withdrawn = entrant.withdrawn;
    row.removed = row.removed || entrant.removed;
}

void Scoreboard::open(const Pairing& pairing) {
    if (!pairing.room) {
        Row& row = rows_[numbers_.at(pairing.players[Seat::first])];
        row.points += pairing.points[Seat::first];
        ++row.byes;
        return ranking_.reset();
    }
    ++under_way_;
    for (const PlayerId player : pairing.players.values) {
        rows_[numbers_.at(player)].room = pairing.room;
    }
}

void Scoreboard::count(const Pairing& pairing, Instant now) {
    for (const Seat seat : game::both_seats) {
        Row& row = rows_[numbers_.at(pairing.players[seat])];
        row.points += pairing.points[seat];
        row.used += pairing.used[seat];
        row.opponents.push_back(numbers_.at(pairing.players[other(seat)]));
        row.room.reset();
        row.free_since = now;
        ++row.played;
    }
    --under_way_;
    last_result_ = now;
    ranking_.reset();
}

bool Scoreboard::rename(const Player& player) {
    const auto found = numbers_.find(player.id);
    if (found != numbers_.end()) {
        rows_[found->second].player = player;
    }
    return found != numbers_.end();
}

const Scoreboard::Row* Scoreboard::find(PlayerId player) const {
    const auto found = numbers_.find(player);
    return found == numbers_.end() ? nullptr : &rows_[found->second];
}

std::size_t Scoreboard::active() const {
    return static_cast<std::size_t>(std::ranges::count_if(rows_, &Row::is_active));
}

int Scoreboard::opponents_points(const Row& row) const {
    return std::accumulate(row.opponents.begin(), row.opponents.end(), 0,
                           [&](int sum, std::size_t each) { return sum + rows_[each].points; });
}

const std::vector<std::size_t>& Scoreboard::ranking() const {
    if (!ranking_) {
        std::vector<std::tuple<int, int, Millis, std::size_t>> keys;
        for (std::size_t number = 0; number < rows_.size(); ++number) {
            if (const Row& row = rows_[number]; !row.removed) {
                keys.emplace_back(-row.points, -opponents_points(row), row.used, number);
            }
        }
        std::ranges::sort(keys);
        std::ranges::transform(keys, std::back_inserter(ranking_.emplace()),
                               [](const auto& key) { return std::get<3>(key); });
    }
    return *ranking_;
}

protocol::Placing Scoreboard::placing(std::size_t place) const {
    const Row& row = rows_[ranking().at(place)];
    return {view::person(row.player.deleted ? deleted_player({}) : row.player),
            static_cast<int>(place) + 1,
            row.points,
            row.played,
            row.byes,
            !row.is_active(),
            opponents_points(row),
            row.used.count(),
            row.room ? row.room->str() : ""};
}

std::optional<protocol::Placing> Scoreboard::placing_of(PlayerId player) const {
    const Row* row = find(player);
    if (row == nullptr || row->removed) {
        return std::nullopt;
    }
    return placing(static_cast<std::size_t>(std::ranges::find(ranking(), numbers_.at(player)) - ranking().begin()));
}

protocol::TournamentSummary summary_of(const Tournament& tournament, std::size_t entrants) {
    const bool arena = tournament.system == System::arena;
    return {.tournament = tournament.code.str(),
            .title = tournament.title,
            .system = tournament.system,
            .status = tournament.status,
            .minutes = arena ? tournament.length : 0,
            .rounds = arena ? 0 : tournament.length,
            .clock = {tournament.initial.count(), tournament.increment.count()},
            .is_public = tournament.is_public,
            .rated = tournament.rated,
            .programs = tournament.programs,
            .organiser = to_string(tournament.organiser),
            .total = static_cast<int>(entrants)};
}

protocol::Standings standings_of(const Tournament& tournament, const Scoreboard& scoreboard, std::size_t first,
                                 std::size_t most, WallTime now) {
    protocol::Standings page{summary_of(tournament, scoreboard.size()), tournament.round};
    if (tournament.status == TournamentStatus::waiting && tournament.starts) {
        page.starts_in_ms = std::max(Millis{0}, std::chrono::ceil<Millis>(*tournament.starts - now)).count();
    }
    if (tournament.status == TournamentStatus::running && (tournament.system == System::arena || tournament.ending)) {
        page.ends_in_ms = tournament.ending ? 0 : tournament.left.count();
    }
    std::size_t place = first;
    for (; place < scoreboard.size() && page.players.size() < most; ++place) {
        page.players.push_back(scoreboard.placing(place));
    }
    if (place < scoreboard.size()) {
        page.next = std::to_string(place);
    }
    return page;
}

}  // namespace marienbad::core
