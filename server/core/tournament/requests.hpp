#pragma once

#include <variant>

#include "server/core/ports/context.hpp"
#include "server/core/tournament/scoreboard.hpp"

namespace marienbad::core {

/// How to answer a request to a tournament, once any change that it made is stored.
struct TournamentOutcome {
    enum class Reply : std::uint8_t { ok, standings };

    std::variant<Reply, protocol::Error> reply = Reply::ok;
    std::size_t first_place = 0;  ///< The place at which the page of standings starts.
    Answer::Then then = Answer::Then::nothing;
    bool plays = false;
    std::string audit_detail{};  ///< What the operator's log should say besides the tournament's code.
};

/// Decides a request to a tournament, and adds what it changes to `change`, which may hold other entrants' changes.
[[nodiscard]] TournamentOutcome judge(const Call& call, const Scoreboard& scoreboard, TournamentChange& change,
                                      Context& context);

}  // namespace marienbad::core
