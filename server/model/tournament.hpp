#pragma once

// A tournament as it is stored.

#include <optional>
#include <string>
#include <vector>

#include "protocol/messages/tournaments.hpp"
#include "server/model/basics.hpp"

namespace marienbad::model {

using protocol::System;
using protocol::TournamentStatus;

inline constexpr std::size_t max_entrants = 2000;

struct Tournament {
    RoomCode code;
    WallTime created;
    PlayerId organiser{};
    std::string title;
    System system = System::arena;
    int length = 1;    ///< In minutes for an arena, and in rounds for a Swiss.
    Millis initial{};  ///< This and the next are each game's clock.
    Millis increment{};
    Millis pause{};  ///< Before a player's next pairing.
    bool is_public = false;
    bool rated = false;
    bool programs = false;
    std::optional<WallTime> starts;

    TournamentStatus status = TournamentStatus::waiting;
    int round = 0;
    Millis left{};  ///< Of an arena, when it was last stored. It is no date, so that downtime takes nothing from it.
    bool ending = false;  ///< Nobody more is paired, and it finishes with the matches that are under way.

    bool operator==(const Tournament&) const = default;
};

/// What a tournament's rooms copy from it, and the operator can change.
struct TournamentLabel {
    RoomCode tournament;
    std::string title;
    bool is_public = false;
};

struct Entrant {
    Player player;
    bool withdrawn = false;
    bool removed = false;
};

/// A match between two entrants or, with no room, a bye for the first.
struct Pairing {
    std::optional<RoomCode> room;
    int round = 0;
    PerSeat<PlayerId> players;
    PerSeat<int> points;
    PerSeat<Millis> used;
    PerSeat<bool> absent;
    bool counted = false;
};

struct StoredTournament {
    Tournament tournament;
    std::vector<Entrant> entrants;  ///< These and the pairings are in the order that they came.
    std::vector<Pairing> pairings;
};

/// One step of a tournament, which is stored whole or not at all.
struct TournamentChange {
    Tournament next;
    std::vector<Entrant> entrants{};  ///< Those who are new or have changed.
    std::vector<Pairing> opened{};
    std::vector<Pairing> counted{};
};

}  // namespace marienbad::model
