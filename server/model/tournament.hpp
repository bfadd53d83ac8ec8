#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/messages/tournaments.hpp"
#include "server/game/board.hpp"
#include "server/model/basics.hpp"

namespace marienbad::model {

using protocol::Pause;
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
    Millis initial{};  ///< Each game's clock starts with this much time. Zero if there is no clock.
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

    bool replays_round = false;  ///< Nobody came to any pairing of `round`, so that round is drawn again.
    std::string rows{};          ///< Every pairing's board, as in "1-3-5-7". Empty for random boards of `board_size`.
    protocol::BoardSize board_size = protocol::BoardSize::large;
    bool last_wins = false;
    std::optional<int> max_take{};
    bool chat_off = false;
    bool title_locked = false;     ///< The operator has set the title, so the organiser cannot change it.
    bool aliases_locked = false;   ///< The operator has renamed an entrant, so the organiser cannot rename any.
    bool hidden = false;           ///< The operator has hidden the tournament, so the organiser cannot make it public.
    WallTime terms_set{};          ///< When the terms were last set or changed.
    bool deserted = false;         ///< The tournament finished with no entrant, so it is deleted soon.
    AddressGroup address_group{};  ///< Where it was opened from. It is forgotten when the tournament finishes.

    bool operator==(const Tournament&) const = default;

    [[nodiscard]] bool has_clock() const { return initial > Millis{0}; }
    [[nodiscard]] int next_round() const { return replays_round ? round : round + 1; }
    /// If the boards are random, the result has the usual board.
    [[nodiscard]] game::Rules rules() const;
    void set_rules(const protocol::Rules& rules);
};

struct Entrant {
    Player player;
    bool withdrawn = false;
    bool removed = false;
    Pause pause = Pause::chosen;  ///< Why the entrant is withdrawn, if they are.
    std::string alias{};          ///< The name that the organiser has given the entrant, if any.
};

/// An entrant's name within a tournament. An empty name stands for their own.
struct Alias {
    PlayerId player{};
    std::string name;
};

/// The organiser's decision to end a match that is under way.
struct Ruling {
    RoomCode room;
    std::optional<Seat> forfeiter{};  ///< The other seat gets the points of the unfinished games.

    bool operator==(const Ruling&) const = default;
};

/// All that a tournament requires of its open rooms. A room may be told this any number of times.
struct TournamentOrders {
    RoomCode tournament;
    std::string title;
    bool is_public = false;
    bool chat_off = false;
    std::vector<Alias> aliases{};
    std::vector<Ruling> rulings{};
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
    PerSeat<int> mistakes{};
    std::optional<Ruling> ruling{};

    /// Whether neither player came. Such a pairing is cancelled, as if it had never been made.
    [[nodiscard]] bool is_void() const {
        return absent[Seat::first] && absent[Seat::second] && points[Seat::first] + points[Seat::second] == 0;
    }
};

/// What an entrant's pairings add up to.
struct Score {
    int points = 0;
    int opponents_points = 0;
    int played = 0;
    int byes = 0;
    int bye_round = 0;  ///< The round of the entrant's last bye.
    int mistakes = 0;
    Millis used{};

    bool operator==(const Score&) const = default;
};

/// A large tournament's scores, stored so that showing its standings need not read its pairings. Until they are final
/// they are as old as the last standings that were pushed.
struct SavedScores {
    bool is_final = false;
    std::size_t entrants = 0;   ///< Not counting those who were removed.
    std::vector<Score> scores;  ///< In the order of the entrants. The newest entrants may be missing.

    bool operator==(const SavedScores&) const = default;
};

struct StoredTournament {
    Tournament tournament;
    std::vector<Entrant> entrants;  ///< Entrants and pairings are both in the order in which they were added.
    std::vector<Pairing> pairings;
    std::optional<SavedScores> saved{};  ///< If set, `pairings` has only those that are not counted yet.
};

/// One step of a tournament, which is stored atomically.
struct TournamentChange {
    Tournament next;
    std::vector<Entrant> entrants{};  ///< Only the entrants who are new or have changed. Their aliases are ignored.
    std::vector<Pairing> opened{};
    std::vector<Pairing> counted{};  ///< Including void pairings, which are deleted.
    std::vector<Alias> aliases{};
    std::vector<Ruling> rulings{};
    bool cancels_byes = false;  ///< The round is to be replayed, so its byes are deleted.

    /// How many changes there are besides those to `next`.
    [[nodiscard]] std::size_t size() const {
        return entrants.size() + opened.size() + counted.size() + aliases.size() + rulings.size();
    }
};

}  // namespace marienbad::model
