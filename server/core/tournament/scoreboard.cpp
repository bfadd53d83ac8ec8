#include "server/core/tournament/scoreboard.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "server/game/match.hpp"
#include "server/model/views.hpp"

namespace marienbad::core {
namespace {

/// A void pairing is stored as counted only if an earlier version counted it, whose standings must not change.
bool counts_for_standings(const Pairing& pairing) {
    return pairing.counted || !pairing.is_void();
}

}  // namespace

protocol::Person Scoreboard::Row::person() const {
    protocol::Person shown = view::person(player.deleted ? deleted_player({}) : player);
    shown.name = alias.empty() || player.deleted ? shown.name : alias;
    return shown;
}

Scoreboard::Scoreboard(const StoredTournament& stored, Instant now) {
    std::ranges::for_each(stored.entrants, [&](const Entrant& entrant) { set(entrant); });
    for (Row& row : rows_) {
        row.paused_since_draw = stored.tournament.replays_round;
    }
    for (const Pairing& pairing : stored.pairings) {
        open(pairing);
        for (const Seat seat : game::both_seats) {
            if (pairing.absent[seat] && pairing.round == stored.tournament.round) {
                rows_[numbers_.at(pairing.players[seat])].paused_since_draw = true;
            }
        }
        if (pairing.room && pairing.counted) {
            count(pairing, now);
        }
    }
    // Doing this last spares each result above from updating all of its players' earlier opponents.
    for (const Pairing& pairing : stored.pairings) {
        if (pairing.room && pairing.counted) {
            note_opponents(pairing);
        }
    }
    for (std::size_t number = 0; stored.saved && number < std::min(rows_.size(), stored.saved->scores.size());
         ++number) {
        static_cast<Score&>(rows_[number]) = stored.saved->scores[number];
    }
}

void Scoreboard::apply(const TournamentChange& change, Instant now) {
    std::ranges::for_each(change.entrants, [&](const Entrant& entrant) { set(entrant); });
    for (const auto& [player, name] : change.aliases) {
        rows_[numbers_.at(player)].alias = name;
    }
    for (const Ruling& ruling : change.rulings) {
        under_way_.at(ruling.room).ruling = ruling;
    }
    for (const Pairing& pairing : change.counted) {
        count(pairing, now);
        note_opponents(pairing);
    }
    if (change.cancels_byes) {
        cancel_byes(change.next.round);
    }
    for (Row& row : change.opened.empty() ? std::span<Row>{} : rows_) {
        row.paused_since_draw = false;
    }
    std::ranges::for_each(change.opened, [&](const Pairing& pairing) { open(pairing); });
}

void Scoreboard::set(const Entrant& entrant) {
    const auto [entry, is_new] = numbers_.try_emplace(entrant.player.id, rows_.size());
    Row& row =
        is_new ? rows_.emplace_back(Row{{.player = entrant.player, .alias = entrant.alias}}) : rows_[entry->second];
    removed_ += entrant.removed && !row.removed ? 1 : 0;
    if (is_new || entrant.removed) {
        ranking_.reset();
    }
    row.withdrawn = row.paused_since_draw = entrant.withdrawn;
    row.pause = entrant.pause;
    row.removed = row.removed || entrant.removed;
}

void Scoreboard::open(const Pairing& pairing) {
    if (!pairing.room) {
        Row& row = rows_[numbers_.at(pairing.players[Seat::first])];
        add_points(row, pairing.points[Seat::first]);
        row.earlier_bye_round = std::exchange(row.bye_round, pairing.round);
        ++row.byes;
        return ranking_.reset();
    }
    under_way_[*pairing.room] = pairing;
    for (const PlayerId player : pairing.players.values) {
        rows_[numbers_.at(player)].room = pairing.room;
    }
}

void Scoreboard::count(const Pairing& pairing, Instant now) {
    const bool counts = counts_for_standings(pairing);
    for (const Seat seat : game::both_seats) {
        Row& row = rows_[numbers_.at(pairing.players[seat])];
        row.room.reset();
        row.free_since = now;
        if (counts) {
            add_points(row, pairing.points[seat]);
            row.used += pairing.used[seat];
            row.mistakes += pairing.mistakes[seat];
            ++row.played;
        }
    }
    under_way_.erase(pairing.room.value());
    last_round_played_ = counts ? pairing.round : last_round_played_;
    last_result_ = now;
    ranking_.reset();
}

void Scoreboard::note_opponents(const Pairing& pairing) {
    if (!counts_for_standings(pairing)) {
        return;
    }
    for (const Seat seat : game::both_seats) {
        Row& row = rows_[numbers_.at(pairing.players[seat])];
        row.opponents.push_back(numbers_.at(pairing.players[other(seat)]));
        row.opponents_points += rows_[row.opponents.back()].points;
    }
}

void Scoreboard::add_points(Row& row, int points) {
    row.points += points;
    for (const std::size_t opponent : row.opponents) {
        rows_[opponent].opponents_points += points;
    }
}

void Scoreboard::cancel_byes(int round) {
    for (Row& row : rows_) {
        if (row.bye_round == round) {
            add_points(row, -game::games_in_match);
            row.bye_round = row.earlier_bye_round;
            --row.byes;
        }
    }
}

bool Scoreboard::set_away(PlayerId player, bool away, Instant now) {
    const auto found = numbers_.find(player);
    if (found == numbers_.end() || rows_[found->second].away == away) {
        return false;
    }
    rows_[found->second].away = away;
    rows_[found->second].away_changed = now;
    return true;
}

void Scoreboard::set_ip_hash(PlayerId player, std::uint32_t ip_hash) {
    if (const auto found = numbers_.find(player); found != numbers_.end() && ip_hash != 0) {
        rows_[found->second].ip_hash = ip_hash;
    }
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

std::size_t Scoreboard::present() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(rows_, [](const Row& row) { return row.is_active() && !row.away; }));
}

const std::vector<std::size_t>& Scoreboard::ranking() const {
    if (ranking_) {
        return *ranking_;
    }
    std::vector<std::pair<std::tuple<int, int, Millis>, std::size_t>> keys;
    for (std::size_t number = 0; number < rows_.size(); ++number) {
        if (const Row& row = rows_[number]; !row.removed) {
            keys.push_back({{-row.points, -row.opponents_points, row.used}, number});
        }
    }
    std::ranges::sort(keys);
    ranking_.emplace();
    shared_ranks_.assign(keys.size(), 0);
    places_.resize(rows_.size());
    for (std::size_t place = 0; place < keys.size(); ++place) {
        ranking_->push_back(keys[place].second);
        places_[keys[place].second] = place;
        if (place > 0 && keys[place].first == keys[place - 1].first) {
            int& above = shared_ranks_[place - 1];
            shared_ranks_[place] = above = above > 0 ? above : static_cast<int>(place);
        }
    }
    return *ranking_;
}

protocol::Placing Scoreboard::placing(std::size_t place, const Tournament& tournament) const {
    const Row& row = rows_[ranking().at(place)];
    const bool is_over = tournament.status == TournamentStatus::finished;
    return {row.person(),
            static_cast<int>(place) + 1,
            row.points,
            row.played,
            row.byes,
            !row.is_active(),
            row.opponents_points,
            row.used.count(),
            row.room ? row.room->str() : "",
            row.mistakes,
            row.is_active() ? std::nullopt : std::optional{row.has_left() ? Pause::chosen : row.pause},
            row.away && !is_over,
            row.byes > 0 && row.bye_round == tournament.round && !is_over,
            shared_ranks_[place]};
}

std::optional<protocol::Placing> Scoreboard::placing_of(PlayerId player, const Tournament& tournament) const {
    const Row* row = find(player);
    if (row == nullptr || row->removed) {
        return std::nullopt;
    }
    std::ignore = ranking();  // Brings `places_` up to date.
    return placing(places_.at(numbers_.at(player)), tournament);
}

protocol::TournamentSummary summary_of(const Tournament& tournament, std::size_t entrants) {
    const bool arena = tournament.system == System::arena;
    const bool is_random = tournament.rows.empty();
    const bool has_usual_rules = is_random && tournament.rules() == game::Rules{};
    constexpr Millis longest_clock = std::chrono::hours{3};
    return {
        .tournament = tournament.code.str(),
        .title = tournament.title,
        .system = tournament.system,
        .status = tournament.status,
        .minutes = arena ? tournament.length : 0,
        .rounds = arena ? 0 : tournament.length,
        .clock = {(tournament.has_clock() ? tournament.initial : longest_clock).count(), tournament.increment.count()},
        .is_public = tournament.is_public,
        .rated = tournament.rated,
        .programs = tournament.programs,
        .organiser = to_string(tournament.organiser),
        .total = static_cast<int>(entrants),
        .no_clock = !tournament.has_clock(),
        .rules = has_usual_rules ? std::nullopt : std::optional{view::rules(tournament.rules())},
        .board_size = is_random ? std::optional{tournament.board_size} : std::nullopt,
        .chat = !tournament.chat_off,
        .break_ms = tournament.pause.count()};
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
    page.matches = static_cast<int>(scoreboard.under_way().size());
    std::size_t place = first;
    for (; place < scoreboard.size() && page.players.size() < most; ++place) {
        page.players.push_back(scoreboard.placing(place, tournament));
    }
    if (place < scoreboard.size()) {
        page.next = std::to_string(place);
    }
    return page;
}

}  // namespace marienbad::core
