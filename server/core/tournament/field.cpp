#include "server/core/tournament/field.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "server/core/room/views.hpp"

namespace marienbad::core {

Field::Field(const StoredTournament& stored, Instant now) {
    std::ranges::for_each(stored.entrants, [&](const Entrant& entrant) { set(entrant); });
    for (const Pairing& pairing : stored.pairings) {
        open(pairing);
        if (pairing.room && pairing.counted) {
            count(pairing, now);
        }
    }
}

void Field::apply(const TournamentChange& change, Instant now) {
    std::ranges::for_each(change.entrants, [&](const Entrant& entrant) { set(entrant); });
    std::ranges::for_each(change.counted, [&](const Pairing& pairing) { count(pairing, now); });
    std::ranges::for_each(change.opened, [&](const Pairing& pairing) { open(pairing); });
}

void Field::set(const Entrant& entrant) {
    const auto [entry, is_new] = numbers_.try_emplace(entrant.player.id, lines_.size());
    Line& line = is_new ? lines_.emplace_back(Line{{entrant.player}}) : lines_[entry->second];
    removed_ += entrant.removed && !line.removed ? 1 : 0;
    if (is_new || entrant.removed) {
        ranking_.reset();
    }
    line.withdrawn = entrant.withdrawn;
    line.removed = line.removed || entrant.removed;
}

void Field::open(const Pairing& pairing) {
    if (!pairing.room) {
        Line& line = lines_[numbers_.at(pairing.players[Seat::first])];
        line.points += pairing.points[Seat::first];
        ++line.byes;
        return ranking_.reset();
    }
    ++under_way_;
    for (const PlayerId player : pairing.players.values) {
        lines_[numbers_.at(player)].room = pairing.room;
    }
}

void Field::count(const Pairing& pairing, Instant now) {
    for (const Seat seat : game::both_seats) {
        Line& line = lines_[numbers_.at(pairing.players[seat])];
        line.points += pairing.points[seat];
        line.used += pairing.used[seat];
        line.opponents.push_back(numbers_.at(pairing.players[other(seat)]));
        line.room.reset();
        line.free_since = now;
        ++line.played;
    }
    --under_way_;
    last_result_ = now;
    ranking_.reset();
}

bool Field::rename(const Player& player) {
    const auto found = numbers_.find(player.id);
    if (found != numbers_.end()) {
        lines_[found->second].player = player;
    }
    return found != numbers_.end();
}

const Field::Line* Field::find(PlayerId player) const {
    const auto found = numbers_.find(player);
    return found == numbers_.end() ? nullptr : &lines_[found->second];
}

std::size_t Field::active() const {
    return static_cast<std::size_t>(std::ranges::count_if(lines_, &Line::is_active));
}

int Field::opponents_points(const Line& line) const {
    return std::accumulate(line.opponents.begin(), line.opponents.end(), 0,
                           [&](int sum, std::size_t each) { return sum + lines_[each].points; });
}

const std::vector<std::size_t>& Field::ranking() const {
    if (!ranking_) {
        std::vector<std::tuple<int, int, Millis, std::size_t>> keys;
        for (std::size_t number = 0; number < lines_.size(); ++number) {
            if (const Line& line = lines_[number]; !line.removed) {
                keys.emplace_back(-line.points, -opponents_points(line), line.used, number);
            }
        }
        std::ranges::sort(keys);
        std::ranges::transform(keys, std::back_inserter(ranking_.emplace()),
                               [](const auto& key) { return std::get<3>(key); });
    }
    return *ranking_;
}

protocol::Placing Field::placing(std::size_t place) const {
    const Line& line = lines_[ranking().at(place)];
    return {view::person(line.player.deleted ? deleted_player({}) : line.player),
            static_cast<int>(place) + 1,
            line.points,
            line.played,
            line.byes,
            !line.is_active(),
            opponents_points(line),
            line.used.count(),
            line.room ? line.room->str() : ""};
}

std::optional<protocol::Placing> Field::placing_of(PlayerId player) const {
    const Line* line = find(player);
    if (line == nullptr || line->removed) {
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

protocol::Standings standings_of(const Tournament& tournament, const Field& field, std::size_t first, std::size_t most,
                                 WallTime now) {
    protocol::Standings page{summary_of(tournament, field.size()), tournament.round};
    if (tournament.status == TournamentStatus::waiting && tournament.starts) {
        page.starts_in_ms = std::max(Millis{0}, std::chrono::ceil<Millis>(*tournament.starts - now)).count();
    }
    if (tournament.status == TournamentStatus::running && (tournament.system == System::arena || tournament.ending)) {
        page.ends_in_ms = tournament.ending ? 0 : tournament.left.count();
    }
    std::size_t place = first;
    for (; place < field.size() && page.players.size() < most; ++place) {
        page.players.push_back(field.placing(place));
    }
    if (place < field.size()) {
        page.next = std::to_string(place);
    }
    return page;
}

}  // namespace marienbad::core
