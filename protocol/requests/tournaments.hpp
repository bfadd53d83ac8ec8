#pragma once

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

    static void fields(auto& m, auto& field) {
        InTournament::fields(m, field);
        field("reason", m.reason, Sparse{}, note_text);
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

/// Changes how a tournament is shown, even once it has finished.
struct EditTournament : InTournament {
    static constexpr std::string_view type = "edit_tournament";
    static constexpr Traits traits{.to = Destination::tournament, .privileged = true, .audited = true};
    using Reply = Ok;
    std::optional<std::string> title;
    std::optional<bool> is_public;
    std::optional<std::string> reason;  ///< For the operator's log.

    static void fields(auto& m, auto& field) {
        InTournament::fields(m, field);
        field("title", m.title, Sparse{}, title_text);
        field("public", m.is_public, Sparse{});
        field("reason", m.reason, Sparse{}, note_text);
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
