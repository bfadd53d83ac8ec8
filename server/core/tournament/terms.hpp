#pragma once

// Turns what an organiser asks for into a tournament's terms.

#include <variant>

#include "protocol/requests/tournaments.hpp"
#include "server/model/tournament.hpp"

namespace marienbad::core {

/// A new tournament with no code yet, or the reason to refuse it.
[[nodiscard]] std::variant<Tournament, protocol::Error> tournament_from(const protocol::request::OpenTournament& wish,
                                                                        PlayerId organiser, WallTime now);
/// The tournament with those terms changed that `asked` gives, or the reason to refuse them.
[[nodiscard]] std::variant<Tournament, protocol::Error> with_terms(Tournament tournament,
                                                                   const protocol::request::TournamentTerms& asked,
                                                                   WallTime now);

}  // namespace marienbad::core
