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

struct Placing : Person {
    int rank = 0;
    int points = 0;
    int played = 0;  ///< Pairings, not counting byes.
    int byes = 0;
    bool withdrawn = false;
    int opponents_points = 0;
    std::int64_t time_used_ms = 0;
    std::string room;  ///< The room of the player's current pairing, if any.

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
    }
};

struct TournamentSummary {
    std::string tournament;
    std::string title;
    System system = System::arena;
    TournamentStatus status = TournamentStatus::waiting;
    int minutes = 0;
    int rounds = 0;
    TimeControl clock;
    bool is_public = false;
    bool rated = false;
    bool programs = false;
    std::string organiser;
    int total = 0;  ///< The number of entrants.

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

    static void fields(auto& m, auto& field) {
        TournamentSummary::fields(m, field);
        field("round", m.round, Sparse{});
        field("starts_in_ms", m.starts_in_ms, Sparse{}, Between{0, 1'000'000'000});
        field("ends_in_ms", m.ends_in_ms, Sparse{}, Between{0, 1'000'000'000});
        field("players", m.players);
        field("next", m.next);
        field("you", m.you, Sparse{});
    }
};

struct Tournaments {
    static constexpr std::string_view type = "tournaments";
    std::vector<TournamentSummary> tournaments;

    static void fields(auto& m, auto& field) { field("tournaments", m.tournaments); }
};

}  // namespace marienbad::protocol
