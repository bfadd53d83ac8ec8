#pragma once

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
    Millis initial{};  ///< Each game's clock starts with this much time.
    Millis increment{};
    Millis pause{};  ///< The break before a player's next pairing.
    bool is_public = false;
    bool rated = false;
    bool programs = false;
    std::optional<WallTime> starts;

    TournamentStatus status = TournamentStatus::waiting;
    int round = 0;
    Millis left{};  ///< An arena's remaining time when last stored. It is not a date, so downtime does not use it up.
    bool ending = false;  ///< No new pairings are made. The tournament finishes when its current matches do.

    bool operator==(const Tournament&) const = default;
};

/// The settings that a tournament's rooms copy from it, and that the operator can edit.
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

/// A match between two entrants. If it has no room, it is a bye for the first player.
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
    std::vector<Entrant> entrants;  ///< Entrants and pairings are both in the order in which they were added.
    std::vector<Pairing> pairings;
};

/// One step of a tournament, which is stored atomically.
struct TournamentChange {
    Tournament next;
    std::vector<Entrant> entrants{};  ///< Only the entrants who are new or have changed.
    std::vector<Pairing> opened{};
    std::vector<Pairing> counted{};
};

}  // namespace marienbad::model
