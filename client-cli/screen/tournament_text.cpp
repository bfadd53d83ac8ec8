#include "client-cli/screen/tournament_text.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client-cli/screen/layout.hpp"

namespace marienbad::client::render {
namespace {

using protocol::Placing;
using protocol::TournamentStatus;

/// Empty for large random boards with the usual rules, which is the default.
std::string board_terms(const protocol::TournamentSummary& tournament) {
    std::string fixed = tournament.rules ? ", " + rules(*tournament.rules) : "";
    if (!tournament.board_size || (tournament.board_size == protocol::BoardSize::large && !tournament.rules)) {
        return fixed;
    }
    return fmt::format(", {} random boards{}", name_of(*tournament.board_size),
                       fixed.empty() ? "" : fixed.substr(fixed.find(',', 1)));
}

/// How many decimals of a second tell apart the players whom only their time separates. Empty if there are none.
std::optional<int> decimals_for_time(const std::vector<Placing>& rows) {
    std::optional<int> decimals;
    for (std::size_t at = 1; at < rows.size(); ++at) {
        const Placing& upper = rows[at - 1];
        const Placing& lower = rows[at];
        if (upper.points == lower.points && upper.opponents_points == lower.opponents_points &&
            upper.time_used_ms != lower.time_used_ms) {
            decimals = std::max(decimals.value_or(0), upper.time_used_ms / 1000 == lower.time_used_ms / 1000 ? 3 : 0);
        }
    }
    return decimals;
}

std::string time_used(const Placing& row, int decimals) {
    const std::int64_t seconds = row.time_used_ms / 1000;
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60) +
           (decimals > 0 ? fmt::format(".{:03}", row.time_used_ms % 1000) : "");
}

std::string note_on(const Placing& row, TournamentStatus status, bool for_pipe) {
    if (!row.room.empty() || status == TournamentStatus::finished) {
        return row.room.empty() ? "" : (for_pipe ? "in " + code(row.room) : "playing");
    }
    if (!for_pipe && row.away && row.pause != protocol::Pause::chosen) {
        return "away";
    }
    return row.withdrawn ? "paused" : (row.has_bye && !for_pipe ? "has a bye" : "");
}

std::string played(const Placing& row, bool for_pipe) {
    const std::string byes = row.byes > 1 && !for_pipe ? fmt::format(" + {} byes", row.byes) : " + bye";
    return std::to_string(row.played) + (row.byes > 0 ? byes : "");
}

}  // namespace

std::string terms(const protocol::TournamentSummary& tournament) {
    const std::string clock = fmt::format("{}+{}", time(std::chrono::milliseconds{tournament.clock.initial_ms}),
                                          tournament.clock.increment_ms / 1000);
    return fmt::format("{}, {}{}{}{}{}",
                       tournament.minutes > 0
                           ? fmt::format("arena of {} min", tournament.minutes)
                           : fmt::format("Swiss of {} round{}", tournament.rounds, tournament.rounds == 1 ? "" : "s"),
                       tournament.no_clock ? "no clock" : clock, board_terms(tournament),
                       tournament.rated ? ", rated" : "", tournament.programs ? ", open to programs" : "",
                       tournament.chat ? "" : ", no chat");
}

std::string stage(const protocol::Standings& standings, std::chrono::milliseconds elapsed) {
    const auto until = [&](std::int64_t ms) { return time(std::chrono::milliseconds{ms} - elapsed); };
    if (standings.status == TournamentStatus::waiting) {
        return standings.starts_in_ms ? "starts in " + until(*standings.starts_in_ms) : "not started";
    }
    if (standings.status != TournamentStatus::running) {
        return "finished";
    }
    if (standings.ends_in_ms) {
        return *standings.ends_in_ms > elapsed.count() ? until(*standings.ends_in_ms) + " left" : "last matches";
    }
    return fmt::format("round {} of {}", std::max(standings.round, 1), standings.rounds);
}

std::string live_stage(const protocol::Standings& standings, std::chrono::milliseconds elapsed) {
    const auto& wait = standings.wait;
    if (!wait || !wait->in_ms) {
        return stage(standings, elapsed);
    }
    const std::string left = time(std::chrono::milliseconds{*wait->in_ms} - elapsed);
    if (wait->reason == protocol::WaitReason::round_break) {
        return fmt::format("round {} in {}", wait->round, left);
    }
    return wait->ends ? "waiting, ends in " + left : fmt::format("round {} within {}", wait->round, left);
}

std::string round_wait(const protocol::Standings& standings) {
    const auto& wait = standings.wait;
    if (wait && wait->reason == protocol::WaitReason::server_full) {
        return "The server is full, so no new match can start until it has room.";
    }
    if (!wait || wait->players.empty()) {
        return "";
    }
    constexpr std::size_t most_named = 5;
    Lines names;
    for (const auto& each : std::span(wait->players).first(std::min(wait->players.size(), most_named))) {
        names.push_back(person(each, wait->players));
    }
    const auto unnamed = wait->total - std::ssize(names);
    return fmt::format("Round {} is waiting for {}{} to {}.{}", wait->round, fmt::join(names, ", "),
                       unnamed > 0 ? fmt::format(" and {} more", unnamed) : "",
                       wait->reason == protocol::WaitReason::busy ? "finish another game" : "come back",
                       wait->ends ? " It cannot be played without them." : "");
}

std::string own_part(const protocol::Standings& standings) {
    if (standings.removed) {
        return "The organiser has removed you from this tournament.";
    }
    if (!standings.you || standings.status == TournamentStatus::finished) {
        return "";
    }
    if (standings.you->pause == protocol::Pause::idle) {
        return "You did not play your last game, so you are paused.";
    }
    return standings.you->has_bye && standings.matches > 0
               ? "There is no opponent for you in this round, so you have a bye, which is worth 2 points."
               : "";
}

Lines standings(const protocol::Standings& standings, const std::string& self, StandingsLayout layout) {
    std::vector<Placing> rows = standings.players;
    if (standings.you && std::ranges::count(rows, self, &Placing::id) == 0) {
        rows.push_back(*standings.you);
    }
    const auto decimals = layout.for_pipe ? std::nullopt : decimals_for_time(rows);
    std::erase_if(rows,
                  [&](const Placing& row) { return std::cmp_greater(row.rank, layout.most_rows) && row.id != self; });
    const std::vector<protocol::Person> everyone(rows.begin(), rows.end());
    // A narrow window cuts the last columns off, so at a terminal the note comes straight after the points.
    const auto arranged = [&](Lines cells) {
        if (layout.for_pipe) {
            return Lines{cells[0], cells[1], cells[2], cells[4], cells[6], cells[3]};
        }
        cells.resize(decimals ? 8 : 7);
        return cells;
    };
    std::vector<Lines> cells{arranged({"", "Player", "Points", "", "Played", "Mistakes",
                                       layout.for_pipe ? "Opponents" : "Opponents' points", "Time used"})};
    for (const Placing& row : rows) {
        const std::string you = row.id == self ? " (you)" : "";
        const bool shares_rank =
            row.shared_rank > 0 && standings.status == TournamentStatus::finished && !layout.for_pipe;
        cells.push_back(arranged({shares_rank ? fmt::format("{}=", row.shared_rank) : std::to_string(row.rank),
                                  shortened(person(row, everyone), layout.name_width - visible_width(you)) + you,
                                  std::to_string(row.points), note_on(row, standings.status, layout.for_pipe),
                                  played(row, layout.for_pipe), std::to_string(row.mistakes),
                                  std::to_string(row.opponents_points), time_used(row, decimals.value_or(0))}));
    }
    if (standings.total > std::ssize(rows)) {
        cells.push_back({"", fmt::format("and {} more", standings.total - std::ssize(rows))});
    }
    return rows.empty() ? Lines{"Nobody has entered yet."} : columns(cells);
}

std::string tournament_winner(const protocol::Standings& standings, bool for_pipe) {
    if (standings.status != TournamentStatus::finished || standings.players.empty() ||
        standings.players.front().points == 0) {
        return "";
    }
    const auto sharing = std::ranges::count(standings.players, 1, &Placing::shared_rank);
    return sharing > 0 && !for_pipe ? fmt::format("{} players share first place.", sharing)
                                    : person(standings.players.front(), {}) + " wins the tournament.";
}

std::vector<int> mistakes_of(const protocol::ListedGame& game, const std::string& player) {
    std::vector<int> plies = game.mistakes.value_or(std::vector<int>{});
    std::erase_if(plies, [&](int ply) {
        if (ply >= std::ssize(game.moves)) {
            return true;
        }
        const auto mover = of_seat(game.players, game.moves[static_cast<std::size_t>(ply)].seat);
        return !player.empty() && mover.value_or(protocol::Player{}).id != player;
    });
    return plies;
}

Lines tournament_games(const std::vector<protocol::ListedGame>& games, const std::string& player) {
    std::vector<Lines> cells;
    for (const protocol::ListedGame& game : games) {
        const auto name = [&](int seat) { return render::player(game.players, seat); };
        const auto winner = game.result.winner;
        std::vector<int> moves = mistakes_of(game, player);
        std::ranges::transform(moves, moves.begin(), [](int ply) { return ply + 1; });
        const std::string mistakes =
            moves.empty() ? "no mistake"
                          : fmt::format("{} {}", moves.size() == 1 ? "mistake at move" : "mistakes at moves",
                                        fmt::join(moves, ", "));
        const auto& points = game.match_points;
        const std::string no_winner =
            points ? fmt::format(", not played out (match {}-{})", (*points)[0], (*points)[1]) : ", aborted";
        cells.push_back({winner ? name(*winner) + " beat " + name(1 - *winner) : name(0) + " v " + name(1) + no_winner,
                         game.mistakes ? mistakes : "the match goes on",
                         game.round > 0 ? fmt::format("round {}", game.round) : "",
                         fmt::format("{} {}", code(game.room), game.game)});
    }
    return columns(cells);
}

}  // namespace marienbad::client::render
