#include "tests/simulation/tournament_checker.hpp"

#include <algorithm>
#include <set>

namespace marienbad::test {
namespace {

bool has_player(const core::Pairing& pairing, core::PlayerId player) {
    return std::ranges::count(pairing.players.values, player) > 0;
}

bool is_active(const core::StoredTournament& stored, core::PlayerId player) {
    return std::ranges::any_of(stored.entrants, [&](const core::Entrant& each) {
        return each.player.id == player && !each.withdrawn && !each.removed;
    });
}

void check_round(const core::StoredTournament& before, const core::TournamentChange& change) {
    const auto have_met = [&](core::PlayerId one, core::PlayerId another) {
        return std::ranges::any_of(before.pairings, [&](const core::Pairing& each) {
            return has_player(each, one) && has_player(each, another);
        });
    };
    const int last_round = before.pairings.empty() ? 0 : before.pairings.back().round;
    ensure(change.next.round == last_round + 1 && change.next.round <= change.next.length,
           "a round was skipped, repeated or added");
    ensure(std::ranges::all_of(before.pairings, &core::Pairing::counted), "a round began before the last had ended");
    ensure(change.opened.front().room.has_value(), "a round has nothing but byes");
    for (const core::Pairing& pairing : change.opened) {
        const auto could_meet = [&](const core::Pairing& each) {
            return !each.room && &each != &pairing && !have_met(each.players.values[0], pairing.players.values[0]);
        };
        ensure(!pairing.room || !have_met(pairing.players.values[0], pairing.players.values[1]),
               "two met twice in a Swiss");
        ensure(pairing.room || (pairing.points.values[0] == 2 && std::ranges::none_of(change.opened, could_meet)),
               "two who could have met got byes");
    }
}

void check_arena_draw(const core::StoredTournament& before, const core::TournamentChange& change) {
    const auto is_rematch = [&](const core::Pairing& pairing) {
        const auto shares = [&](const core::Pairing& each) {
            return has_player(each, pairing.players.values[0]) || has_player(each, pairing.players.values[1]);
        };
        const auto last = std::find_if(before.pairings.rbegin(), before.pairings.rend(), shares);
        return last != before.pairings.rend() && has_player(*last, pairing.players.values[0]) &&
               has_player(*last, pairing.players.values[1]);
    };
    ensure(change.next.left > core::Millis{0}, "an arena paired after its end");
    ensure(std::ranges::count_if(change.opened, is_rematch) <= 1, "last opponents met again while others were free");
}

}  // namespace

TournamentChecker::TournamentChecker(ObservedDisk& disk, std::optional<core::Millis> longest_step)
    : disk_(disk), longest_step_(longest_step) {
    disk.on_tournament = [this](const auto& before, const auto& change) { check_change(before, change); };
}

void TournamentChecker::check_change(const core::StoredTournament& before, const core::TournamentChange& change) const {
    const core::Tournament& next = change.next;
    ensure(next.status >= before.tournament.status && next.left <= before.tournament.left,
           "a tournament went backwards");
    ensure(before.tournament.status != core::TournamentStatus::finished || change.entrants.empty(),
           "the entrants of a finished tournament changed");
    ensure(before.tournament.left - next.left <= longest_step_.value_or(core::Millis::max()),
           "downtime was taken from an arena");
    ensure(next.status != core::TournamentStatus::finished ||
               std::ranges::all_of(before.pairings, &core::Pairing::counted),
           "a tournament ended with a match under way");
    std::ranges::for_each(change.counted, [&](const core::Pairing& each) { check_counted(each, change); });
    if (change.opened.empty()) {
        return;
    }
    ensure(before.tournament.status == core::TournamentStatus::running && !before.tournament.ending,
           "a tournament that is not running paired");
    std::set<core::PlayerId> busy;
    for (const auto* pairings : {&before.pairings, &change.opened}) {
        for (const core::Pairing& pairing : *pairings) {
            const bool is_new = pairings == &change.opened;
            for (const core::PlayerId player : std::span(pairing.players.values).first(pairing.room ? 2 : 1)) {
                ensure((pairing.counted && !is_new) || busy.insert(player).second, "someone has two pairings at once");
                ensure(!is_new || is_active(before, player), "someone was paired who is paused or removed");
            }
        }
    }
    (next.system == core::System::swiss ? check_round : check_arena_draw)(before, change);
}

void TournamentChecker::check_counted(const core::Pairing& pairing, const core::TournamentChange& change) const {
    const auto second = disk_.games.find({pairing.room.value(), 2});
    const core::Room& last = second != disk_.games.end() ? *second->second : *disk_.games.at({*pairing.room, 1});
    for (const core::Seat seat : game::both_seats) {
        const bool walks_over = pairing.absent[other(seat)] && !pairing.absent[seat];
        const bool is_awarded = get<core::TournamentMatch>(last.format).forfeiter == other(seat);
        const int won = last.game == 2 ? last.score[seat] : (walks_over ? 2 : 0);
        const int earned = is_awarded ? 2 - last.score[other(seat)] : won;
        ensure(pairing.points[seat] == earned, "the points counted are not the games won");
        const auto pauses = [&](const core::Entrant& each) {
            return each.player.id == pairing.players[seat] && each.withdrawn;
        };
        ensure(!pairing.absent[seat] || std::ranges::any_of(change.entrants, pauses) ||
                   !is_active(disk_.tournaments.at(change.next.code), pairing.players[seat]),
               "someone who did not come was not paused");
    }
}

void TournamentChecker::check_shown(const protocol::Standings& standings) const {
    const auto& pairings = disk_.tournaments.at(core::RoomCode::parse(standings.tournament).value()).pairings;
    for (const protocol::Placing& row : standings.players) {
        int stored = 0;
        for (const core::Pairing& each : pairings) {
            for (const core::Seat seat : game::both_seats) {
                stored += each.counted && core::parse_player_id(row.id) == each.players[seat] ? each.points[seat] : 0;
            }
        }
        const bool is_final = standings.status == core::TournamentStatus::finished;
        // The bye of a round that nobody came to may have been cancelled since.
        ensure(
            row.id == "anonymous" || (is_final ? row.points == stored : row.points <= stored + (row.has_bye ? 2 : 0)),
            "the points shown are not those stored");
    }
    ensure(std::ranges::is_sorted(standings.players, {},
                                  [](const auto& row) {
                                      return std::tuple{-row.points, -row.opponents_points, row.time_used_ms};
                                  }),
           "the standings are out of order");
}

void TournamentChecker::check_finished() const {
    ensure(disk_.results.empty(), "a result was never counted");
    for (const auto& [code, stored] : disk_.tournaments) {
        ensure(stored.tournament.status != core::TournamentStatus::running, "a tournament never ended");
    }
}

std::size_t TournamentChecker::pairings() const {
    std::size_t count = 0;
    for (const auto& [code, stored] : disk_.tournaments) {
        count += stored.pairings.size();
    }
    return count;
}

}  // namespace marienbad::test
