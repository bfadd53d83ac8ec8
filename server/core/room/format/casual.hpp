#pragma once

#include <optional>

#include "protocol/requests.hpp"
#include "server/core/basics.hpp"
#include "server/game/random.hpp"

namespace marienbad::core {

struct Room;
struct LiveRoom;
struct Records;
struct Periods;
class Earliest;

/// Two people, or a person and a bot, who play for as long as they like. Every other format starts from these
/// answers, and hides the ones that it differs in.
struct Casual {
    [[nodiscard]] static Room open(const Player& host, const protocol::request::Create& wish, game::Random& random);
    /// For two strangers from the queue.
    [[nodiscard]] static Room open(const PerSeat<Player>& players, game::Random& random);

    // Permissions.

    [[nodiscard]] static std::optional<protocol::Error> why_no_rematch() { return std::nullopt; }
    [[nodiscard]] static std::optional<protocol::Error> why_no_takeback() { return std::nullopt; }
    /// Whether its players are expected to be there. If not, nobody loses by absence, and offers outlast it.
    [[nodiscard]] static bool expects_presence() { return true; }
    /// Whether a host who leaves before the game has begun leaves the room open.
    [[nodiscard]] static bool outlasts_host() { return false; }
    /// Whether the first seat of a finished game is for whoever comes next, once its player has gone.
    [[nodiscard]] static bool passes_seat_on(const Room& /*room*/) { return false; }

    // Deadlines, besides those of every room.

    static void plan_waiting(const LiveRoom& live, const Periods& periods, Earliest& earliest);
    static void plan_playing(const LiveRoom& live, const Periods& periods, Earliest& earliest);
    static void plan_finished(const LiveRoom& /*live*/, const Periods& /*periods*/, Earliest& /*earliest*/) {}
    /// What becomes of a room that nobody uses.
    static void plan_unused(const LiveRoom& live, const Periods& periods, Earliest& earliest);
    /// Sets `due` in a room that is about to be stored. `before` is null for a new one.
    static void set_due(Room& /*room*/, const Room* /*before*/, WallTime /*now*/) {}

    // Outcome.

    /// Whether the current game stands alone. If it does, absence counts from its start, and a player who never saw
    /// it cannot lose it.
    [[nodiscard]] static bool starts_afresh(const Room& /*room*/) { return true; }
    /// Whether the finished game is followed by another without anybody asking.
    [[nodiscard]] static bool continues(const Room& /*room*/) { return false; }
    /// Whether a game that `loser` has been too slow for is aborted rather than lost.
    [[nodiscard]] static bool spares(const Room& /*room*/, Seat /*loser*/) { return false; }
    /// Notes that a player is about to lose by not being there, or to have the game aborted for it.
    static void note_absence(Room& /*room*/, Seat /*seat*/) {}
    [[nodiscard]] static bool is_rated() { return false; }
    /// Notes the game that has just ended, in the room itself.
    static void count_game(Room& /*room*/) {}
    [[nodiscard]] static Seat next_starter(Seat last) { return other(last); }
    /// Adds what must be stored with the game that has just ended.
    static void settle(const Room& /*room*/, WallTime /*now*/, Records& /*records*/) {}
    static void describe(const Room& /*room*/, protocol::State& /*state*/) {}
    /// Whether the room is one that this format could have come to.
    [[nodiscard]] static bool fits(const Room& /*room*/) { return true; }

    bool operator==(const Casual&) const = default;
};

}  // namespace marienbad::core
