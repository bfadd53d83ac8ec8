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
    return tournament.starts ? *tournament.starts + std::chrono::hours{1} : tournament.created + std::chrono::days{1};
}

bool is_out_of_time(const Tournament& tournament) {
    return tournament.ending ||
           (tournament.system == System::arena ? tournament.left == Millis{0} : tournament.round == tournament.length);
}

Tournament next_phase(Tournament tournament, const Scoreboard& scoreboard, WallTime now) {
    if (tournament.status == TournamentStatus::waiting) {
        if (!tournament.ending && tournament.starts && *tournament.starts <= now && can_start(tournament, scoreboard)) {
            tournament.status = TournamentStatus::running;
        } else if (tournament.ending || abandoned_at(tournament, scoreboard) <= now) {
            tournament.status = TournamentStatus::finished;
        }
    } else if (is_out_of_time(tournament) && scoreboard.under_way() == 0) {
        tournament.status = TournamentStatus::finished;
    } else if (is_out_of_time(tournament) && tournament.system == System::arena) {
        tournament.ending = true;
    }
    return tournament;
}

void count_results(TournamentChange& change, const Scoreboard& scoreboard, const std::map<RoomCode, Pairing>& results) {
    for (const auto& [room, decided] : results) {
        const Scoreboard::Row* first = scoreboard.find(decided.players[Seat::first]);
        if (first == nullptr || first->room != room) {
            continue;
        }
        change.counted.push_back(decided);
        for (const Seat seat : game::both_seats) {
            if (decided.absent[seat]) {
                change.entrants.push_back({scoreboard.find(decided.players[seat])->player, true});
            }
        }
    }
}

std::vector<Room> open_pairings(TournamentChange& change, const Draw& draw, const Scoreboard& scoreboard,
                                const std::vector<Contender>& contenders, const std::vector<RoomCode>& codes,
                                game::Random& random) {
    Tournament& next = change.next;
    next.round += next.system == System::swiss ? 1 : 0;
    const auto player = [&](std::size_t index) { return scoreboard.rows()[contenders[index].number].player; };
    std::vector<Room> rooms;
    for (const auto& [one, another] : draw.pairs) {
        const RoomCode code = codes.at(rooms.size());
        rooms.emplace_back(TournamentMatch::open(next, {{player(one), player(another)}}, random)).code = code;
        change.opened.push_back({code, next.round, {{player(one).id, player(another).id}}});
    }
    if (draw.bye) {
        change.opened.push_back({.round = next.round,
                                 .players = {{player(*draw.bye).id}},
                                 .points = {{game::games_in_match}},
                                 .counted = true});
    }
    return rooms;
}

}  // namespace marienbad::core
