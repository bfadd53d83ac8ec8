#pragma once

#include <string_view>

#include "protocol/values.hpp"

namespace marienbad::protocol {

enum class System : std::uint8_t { arena, swiss };
constexpr auto names_of(System /*tag*/) {
    return std::array{"arena", "swiss"};
}

enum class TournamentStatus : std::uint8_t { waiting, running, finished };
constexpr auto names_of(TournamentStatus /*tag*/) {
    return std::array{"waiting", "running", "finished"};
}

/// The size of a tournament's random boards.
enum class BoardSize : std::uint8_t { large, medium, small };
constexpr auto names_of(BoardSize /*tag*/) {
    return std::array{"large", "medium", "small"};
}

/// Why an entrant is paused. These values are stored, so they must not change.
enum class Pause : std::uint8_t {
    chosen,  ///< They asked to be.
    away,    ///< They were not connected when they were needed. The pause ends as soon as they are.
    idle,    ///< They were connected, but did not play their game.
};
constexpr auto names_of(Pause /*tag*/) {
    return std::array{"chosen", "away", "idle"};
}

struct Placing : Person {
    int rank = 0;
    int points = 0;
    int played = 0;  ///< Pairings, not counting byes.
    int byes = 0;
    bool withdrawn = false;
    int opponents_points = 0;
    std::int64_t time_used_ms = 0;
    std::string room;  ///< The room of the player's current pairing, if any.
    int mistakes = 0;
    std::optional<Pause> pause{};  ///< Set if `withdrawn` is.
    bool away = false;             ///< The entrant is not connected to the tournament.
    bool has_bye = false;          ///< The entrant has a bye in the current round.
    int shared_rank = 0;           ///< If no tie-break separates the entrant from others, the best rank among them.

    static void fields(auto& m, auto& field) {
        Person::fields(m, field);
        field("rank", m.rank);
        field("points", m.points);
        field("played", m.played);
        field("byes", m.byes);
        field("withdrawn", m.withdrawn);
        field("opponents_points", m.opponents_points);
        field("time_used_ms", m.time_used_ms);
        field("room", m.room, Sparse{});
        field("mistakes", m.mistakes, Defaulted{});
        field("pause", m.pause, Sparse{});
        field("away", m.away, Sparse{});
        field("has_bye", m.has_bye, Sparse{});
        field("shared_rank", m.shared_rank, Sparse{});
    }
};

struct TournamentSummary {
    std::string tournament;
    std::string title;
    System system = System::arena;
    TournamentStatus status = TournamentStatus::waiting;
    int minutes = 0;
    int rounds = 0;
    TimeControl clock;  ///< Released clients need this, so with `no_clock` it holds the longest clock there is.
    bool is_public = false;
    bool rated = false;
    bool programs = false;
    std::string organiser;
    int total = 0;  ///< The number of entrants.
    bool no_clock = false;
    std::optional<Rules> rules{};           ///< Empty if the boards are random and the other rules are the usual ones.
    std::optional<BoardSize> board_size{};  ///< Set if each pairing has random rows, in place of those in `rules`.
    bool chat = true;
    std::int64_t break_ms = 0;

    static void fields(auto& m, auto& field) {
        field("tournament", m.tournament);
        field("title", m.title);
        field("system", m.system);
        field("status", m.status);
        field("minutes", m.minutes, Sparse{});
        field("rounds", m.rounds, Sparse{});
        field("clock", m.clock);
        field("public", m.is_public);
        field("rated", m.rated);
        field("programs", m.programs);
        field("organiser", m.organiser);
        field("total", m.total);
        field("no_clock", m.no_clock, Sparse{});
        field("rules", m.rules, Sparse{});
        field("board_size", m.board_size, Sparse{});
        field("chat", m.chat, Defaulted{});
        field("break_ms", m.break_ms, Defaulted{});
    }
};

/// What the next round of a Swiss is waiting for. An arena waits only for `server_full`.
enum class WaitReason : std::uint8_t { round_break, away, busy, server_full };
constexpr auto names_of(WaitReason /*tag*/) {
    return std::array{"break", "away", "busy", "server_full"};
}

struct RoundWait {
    static constexpr std::size_t most_named = 12;
    WaitReason reason = WaitReason::away;
    int round = 0;
    std::optional<std::int64_t> in_ms{};  ///< The longest that the wait can still last, if that is known.
    bool ends = false;                    ///< When `in_ms` has passed, the tournament ends instead of going on.
    int total = 0;                        ///< How many entrants are waited for. `players` has the first of them.
    std::vector<Person> players{};

    static void fields(auto& m, auto& field) {
        field("reason", m.reason);
        field("round", m.round);
        field("in_ms", m.in_ms, Sparse{}, Between{0, 1'000'000'000});
        field("ends", m.ends, Sparse{});
        field("total", m.total);
        field("players", m.players);
    }
};

struct Standings : TournamentSummary {
    static constexpr std::string_view type = "standings";
    int round = 0;
    std::optional<std::int64_t> starts_in_ms;
    std::optional<std::int64_t> ends_in_ms;
    std::vector<Placing> players;
    std::optional<std::string> next;
    std::optional<Placing> you;  ///< The requester's own row. Events omit it, because they are the same for everyone.
    int matches = 0;             ///< How many pairings are under way.
    std::optional<RoundWait> wait{};
    bool removed = false;  ///< The recipient has been removed from the tournament.

    static void fields(auto& m, auto& field) {
        TournamentSummary::fields(m, field);
        field("round", m.round, Sparse{});
        field("starts_in_ms", m.starts_in_ms, Sparse{}, Between{0, 1'000'000'000});
        field("ends_in_ms", m.ends_in_ms, Sparse{}, Between{0, 1'000'000'000});
        field("players", m.players);
        field("next", m.next);
        field("you", m.you, Sparse{});
        field("matches", m.matches, Sparse{});
        field("wait", m.wait, Sparse{});
        field("removed", m.removed, Sparse{});
    }
};

struct Tournaments {
    static constexpr std::string_view type = "tournaments";
    std::vector<TournamentSummary> tournaments;

    static void fields(auto& m, auto& field) { field("tournaments", m.tournaments); }
};

}  // namespace marienbad::protocol
