#include "server/core/tournament/schedule.hpp"

#include "server/game/match.hpp"

namespace marienbad::core {

bool can_start(const Tournament& tournament, const Scoreboard& scoreboard) {
    return tournament.system == System::arena || scoreboard.active() >= 2;
}

/// The number of tournaments is limited, so one that has no entrants is cancelled sooner.
WallTime abandoned_at(const Tournament& tournament, const Scoreboard& scoreboard) {
    if (scoreboard.size() > 0) {
        return tournament.created + std::chrono::days{8};
    }
    if (tournament.starts) {
        return *tournament.starts + std::chrono::hours{1};
    }
    return std::clamp(tournament.terms_set, tournament.created, tournament.created + std::chrono::days{7}) +
           std::chrono::days{1};
}

bool is_out_of_time(const Tournament& tournament) {
    return tournament.ending || (tournament.system == System::arena ? tournament.left == Millis{0}
                                                                    : tournament.next_round() > tournament.length);
}

Tournament next_phase(Tournament tournament, const Scoreboard& scoreboard, WallTime now) {
    if (tournament.status == TournamentStatus::waiting) {
        if (!tournament.ending && tournament.starts && *tournament.starts <= now && can_start(tournament, scoreboard)) {
            tournament.status = TournamentStatus::running;
        } else if (tournament.ending || abandoned_at(tournament, scoreboard) <= now) {
            tournament.status = TournamentStatus::finished;
        }
    } else if (is_out_of_time(tournament) && scoreboard.under_way().empty()) {
        tournament.status = TournamentStatus::finished;
    } else if (is_out_of_time(tournament) && tournament.system == System::arena) {
        tournament.ending = true;
    }
    return tournament;
}

void count_results(TournamentChange& change, const Scoreboard& scoreboard, const std::map<RoomCode, Pairing>& results,
                   Instant now) {
    // Someone who has come back since their room gave up on them was away too.
    constexpr std::chrono::seconds counting_delay{5};
    for (const auto& [room, decided] : results) {
        if (!scoreboard.under_way().contains(room)) {
            continue;
        }
        change.counted.push_back(decided);
        for (const Seat seat : game::both_seats) {
            if (const Scoreboard::Row& row = *scoreboard.find(decided.players[seat]);
                decided.absent[seat] && !row.withdrawn) {
                const bool was_away = row.away || now < row.away_changed + counting_delay;
                change.entrants.push_back({row.player, true, false, was_away ? Pause::away : Pause::idle});
            }
        }
    }
    Tournament& next = change.next;
    const bool ends_round = !change.counted.empty() && change.counted.size() == scoreboard.under_way().size();
    if (next.system == System::swiss && ends_round && scoreboard.last_round_played() < next.round &&
        std::ranges::all_of(change.counted, &Pairing::is_void)) {
        next.replays_round = change.cancels_byes = true;
    }
}

void pause_absent(TournamentChange& change, const Scoreboard& scoreboard, Instant since) {
    for (const Scoreboard::Row& row : scoreboard.rows()) {
        if (row.is_active() && !row.room && row.away && row.away_changed <= since) {
            change.entrants.push_back({row.player, true, false, Pause::away});
        }
    }
}

void pause_left_out(TournamentChange& change, const Scoreboard& scoreboard, const std::vector<Contender>& contenders) {
    pause_absent(change, scoreboard, never);
    std::erase_if(change.entrants, [&](const Entrant& entrant) {  // They were cut off while the draw was being made.
        return std::ranges::any_of(contenders, [&](const Contender& each) {
            return scoreboard.rows()[each.number].player.id == entrant.player.id;
        });
    });
}

void resume_returned(TournamentChange& change, const Scoreboard& scoreboard) {
    for (const Scoreboard::Row& row : scoreboard.rows()) {
        if (row.withdrawn && !row.has_left() && row.pause == Pause::away && !row.away) {
            change.entrants.push_back({row.player});
        }
    }
}

std::vector<Room> open_pairings(TournamentChange& change, const Draw& draw, const Scoreboard& scoreboard,
                                const std::vector<Contender>& contenders, std::span<const RoomCode> codes,
                                game::Random& random) {
    Tournament& next = change.next;
    next.round = next.system == System::swiss ? next.next_round() : 0;
    next.replays_round = false;
    const auto entrant = [&](std::size_t index) -> const Entrant& {
        return scoreboard.rows()[contenders[index].number];
    };
    std::vector<Room> rooms;
    for (const auto& [one, another] : draw.pairs) {
        const RoomCode code = codes[rooms.size()];
        rooms.emplace_back(TournamentMatch::open(next, {{entrant(one), entrant(another)}}, random)).code = code;
        change.opened.push_back({code, next.round, {{entrant(one).player.id, entrant(another).player.id}}});
    }
    for (const std::size_t each : draw.byes) {
        change.opened.push_back({.round = next.round,
                                 .players = {{entrant(each).player.id}},
                                 .points = {{game::games_in_match}},
                                 .counted = true});
    }
    return rooms;
}

}  // namespace marienbad::core
