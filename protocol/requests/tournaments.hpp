#pragma once

#include "protocol/messages/public.hpp"
#include "protocol/requests/shapes.hpp"

namespace marienbad::protocol::request {

struct InTournament {
    std::string tournament;

    static void fields(auto& m, auto& field) { field("tournament", m.tournament); }
};

struct OpenTournament {
    static constexpr std::string_view type = "open_tournament";
    static constexpr Traits traits{.to = Destination::new_tournament, .repeatable = false, .enters = true};
    using Reply = protocol::Standings;
    std::string title;
    System system = System::arena;
    std::optional<int> minutes;
    std::optional<int> rounds;
    std::optional<TimeControl> clock;
    bool is_public = false;
    bool rated = false;
    bool programs = false;
    std::optional<std::int64_t> starts_in_ms;
    std::int64_t break_ms = 5000;
    bool no_clock = false;
    std::optional<Rules> rules{};
    std::optional<BoardSize> board_size{};
    std::optional<bool> chat{};

    static void fields(auto& m, auto& field) {
        field("title", m.title, title_text);
        field("system", m.system);
        field("minutes", m.minutes, Sparse{}, Between{1, 720});
        field("rounds", m.rounds, Sparse{}, Between{1, 30});
        field("clock", m.clock, Sparse{});
        field("public", m.is_public, Sparse{});
        field("rated", m.rated, Sparse{});
        field("programs", m.programs, Sparse{});
        field("starts_in_ms", m.starts_in_ms, Sparse{}, Between{0, 604'800'000});
        field("break_ms", m.break_ms, Defaulted{}, Between{0, 600'000});
        field("no_clock", m.no_clock, Sparse{});
        field("rules", m.rules, Sparse{});
        field("board_size", m.board_size, Sparse{});
        field("chat", m.chat, Sparse{});
    }
};

struct Follow : InTournament {
    static constexpr std::string_view type = "follow";
    static constexpr Traits traits{
        .to = Destination::tournament, .enters = true, .only_reads = true, .for_anyone = true};
    using Reply = protocol::Standings;
    bool on = true;
    bool play = false;  ///< Be sent to one's games as after `enter`, but without entering or ending a pause.

    static void fields(auto& m, auto& field) {
        InTournament::fields(m, field);
        field("on", m.on, Defaulted{});
        field("play", m.play, Sparse{});
    }
};

struct Enter : InTournament {
    static constexpr std::string_view type = "enter";
    static constexpr Traits traits{.to = Destination::tournament, .enters = true};
    using Reply = Ok;
};

struct Withdraw : InTournament {
    static constexpr std::string_view type = "withdraw";
    static constexpr Traits traits{.to = Destination::tournament};
    using Reply = Ok;
};

struct Start : InTournament {
    static constexpr std::string_view type = "start";
    static constexpr Traits traits{.to = Destination::tournament, .audited = true};
    using Reply = Ok;
    std::optional<std::string> reason;  ///< For the operator's log.

    static void fields(auto& m, auto& field) {
        InTournament::fields(m, field);
        field("reason", m.reason, Sparse{}, note_text);
    }
};

struct Stop : InTournament {
    static constexpr std::string_view type = "stop";
    static constexpr Traits traits{.to = Destination::tournament, .audited = true};
    using Reply = Ok;
    std::optional<std::string> reason;  ///< For the operator's log.
    bool now = false;                   ///< Also end the pairings that are under way.

    static void fields(auto& m, auto& field) {
        InTournament::fields(m, field);
        field("reason", m.reason, Sparse{}, note_text);
        field("now", m.now, Sparse{});
    }
};

struct RemoveEntrant : InTournament {
    static constexpr std::string_view type = "remove_entrant";
    static constexpr Traits traits{.to = Destination::tournament, .audited = true};
    using Reply = Ok;
    std::string player;
    std::optional<std::string> reason;  ///< For the operator's log.

    static void fields(auto& m, auto& field) {
        InTournament::fields(m, field);
        field("player", m.player);
        field("reason", m.reason, Sparse{}, note_text);
    }
};

/// Gives an entrant another name within the tournament, or with no `name` their own again.
struct RenameEntrant : InTournament {
    static constexpr std::string_view type = "rename_entrant";
    static constexpr Traits traits{
        .to = Destination::tournament, .rate = Allowance::organising, .audited = true, .stores = 150};
    using Reply = Ok;
    std::string player;
    std::optional<std::string> name{};
    std::optional<std::string> reason{};  ///< For the operator's log.

    static void fields(auto& m, auto& field) {
        InTournament::fields(m, field);
        field("player", m.player);
        field("name", m.name, Sparse{}, name_text);
        field("reason", m.reason, Sparse{}, note_text);
    }
};

/// Ends a match that is under way. Each player keeps the points of the games that they have won.
struct EndPairing : InTournament {
    static constexpr std::string_view type = "end_pairing";
    static constexpr Traits traits{.to = Destination::tournament, .rate = Allowance::organising, .audited = true};
    using Reply = Ok;
    std::string room;
    std::optional<std::string> loser{};   ///< This player's opponent gets the points of the unfinished games.
    std::optional<std::string> reason{};  ///< For the operator's log.

    static void fields(auto& m, auto& field) {
        InTournament::fields(m, field);
        field("room", m.room);
        field("loser", m.loser, Sparse{});
        field("reason", m.reason, Sparse{}, note_text);
    }
};

/// The terms that can be changed only before the start. Each is as in OpenTournament, and stays as it is if not given.
struct TournamentTerms {
    std::optional<System> system{};
    std::optional<int> minutes{};
    std::optional<int> rounds{};
    std::optional<TimeControl> clock{};
    std::optional<bool> no_clock{};
    std::optional<Rules> rules{};
    std::optional<BoardSize> board_size{};
    std::optional<bool> rated{};
    std::optional<bool> programs{};
    std::optional<std::int64_t> starts_in_ms{};
    bool unscheduled = false;  ///< Cancels `starts_in_ms`, so that it starts when the organiser says.
    std::optional<std::int64_t> break_ms{};

    static void fields(auto& m, auto& field) {
        field("system", m.system, Sparse{});
        field("minutes", m.minutes, Sparse{}, Between{1, 720});
        field("rounds", m.rounds, Sparse{}, Between{1, 30});
        field("clock", m.clock, Sparse{});
        field("no_clock", m.no_clock, Sparse{});
        field("rules", m.rules, Sparse{});
        field("board_size", m.board_size, Sparse{});
        field("rated", m.rated, Sparse{});
        field("programs", m.programs, Sparse{});
        field("starts_in_ms", m.starts_in_ms, Sparse{}, Between{0, 604'800'000});
        field("unscheduled", m.unscheduled, Sparse{});
        field("break_ms", m.break_ms, Sparse{}, Between{0, 600'000});
    }
};

struct EditTournament : InTournament, TournamentTerms {
    static constexpr std::string_view type = "edit_tournament";
    static constexpr Traits traits{.to = Destination::tournament, .rate = Allowance::organising, .audited = true};
    using Reply = Ok;
    std::optional<std::string> title{};
    std::optional<bool> is_public{};
    std::optional<std::string> reason{};  ///< For the operator's log.
    std::optional<bool> chat{};

    static void fields(auto& m, auto& field) {
        InTournament::fields(m, field);
        field("title", m.title, Sparse{}, title_text);
        field("public", m.is_public, Sparse{});
        field("reason", m.reason, Sparse{}, note_text);
        field("chat", m.chat, Sparse{});
        TournamentTerms::fields(m, field);
    }
};

/// A tournament's finished games, or only those of one entrant.
struct TournamentGames : InTournament {
    static constexpr std::string_view type = "tournament_games";
    static constexpr Traits traits{.to = Destination::store, .names = Code::tournament, .for_anyone = true};
    using Reply = GameList;
    std::optional<std::string> player{};
    std::optional<std::string> after{};

    static void fields(auto& m, auto& field) {
        InTournament::fields(m, field);
        field("player", m.player, Sparse{});
        field("after", m.after, Sparse{});
    }
};

struct Standings : InTournament {
    static constexpr std::string_view type = "standings";
    static constexpr Traits traits{.to = Destination::tournament, .can_wait = true, .for_anyone = true};
    using Reply = protocol::Standings;
    std::optional<std::string> after;

    static void fields(auto& m, auto& field) {
        InTournament::fields(m, field);
        field("after", m.after, Sparse{});
    }
};

struct Tournaments : Bare {
    static constexpr std::string_view type = "tournaments";
    static constexpr Traits traits{.to = Destination::store, .for_anyone = true};
    using Reply = protocol::Tournaments;
};

}  // namespace marienbad::protocol::request
