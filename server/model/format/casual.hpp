#pragma once

#include <optional>
#include <span>

#include "protocol/requests/rooms.hpp"
#include "server/game/random.hpp"
#include "server/model/tournament.hpp"

namespace marienbad::model {

struct Room;
struct LiveRoom;
struct Periods;
class Plan;

/// What a finished game changes outside its room. It is stored in the same commit as the game.
struct Settlement {
    bool rates_match = false;
    std::optional<Pairing> pairing{};  ///< The result, for a tournament to count.
    std::optional<std::string> lesson_passed{};
    std::optional<RoomCode> counts_at_table{};  ///< The standing table whose record the game counts in.
    bool ends_daily_try = false;
};

/// The ordinary room: two people, or a person and a bot, play for as long as they like. Every other format derives
/// from this one, and overrides the hooks in which it differs.
struct Casual {
    [[nodiscard]] static Room open(const Player& host, const protocol::request::Create& wish, game::Random& random);
    /// Opens a quick game for two players whom the queue has paired.
    [[nodiscard]] static Room open(const PerSeat<Player>& players, game::Random& random);

    virtual ~Casual() = default;
    bool operator==(const Casual&) const = default;

    [[nodiscard]] virtual bool is_match() const { return false; }
    [[nodiscard]] virtual bool is_rated() const { return false; }
    /// Whether the room stays open after its host has left.
    [[nodiscard]] virtual bool is_standing() const { return false; }
    /// Zero unless the game is played over days.
    [[nodiscard]] virtual int days_per_move() const { return 0; }
    /// Whether the players must stay connected. If not, nobody loses by being away, and offers do not lapse.
    [[nodiscard]] bool expects_presence() const { return days_per_move() == 0; }
    /// Whether the room's games count in a record, which leaves out those that had a hint or a take-back.
    [[nodiscard]] virtual bool keeps_record(const Room& /*room*/) const { return false; }
    /// The table or tournament whose list of games has this room's games.
    [[nodiscard]] virtual std::optional<RoomCode> parent(const Room& /*room*/) const { return std::nullopt; }

    [[nodiscard]] virtual std::optional<protocol::Error> why_no_rematch() const { return std::nullopt; }
    [[nodiscard]] virtual std::optional<protocol::Error> why_no_takeback() const { return std::nullopt; }

    // These hooks add the format's own deadlines to those that every room has. There is one for each room status.
    virtual void plan_waiting(const LiveRoom& live, const Periods& periods, Plan& plan) const;
    virtual void plan_playing(const LiveRoom& live, const Periods& periods, Plan& plan) const;
    virtual void plan_finished(const LiveRoom& /*live*/, const Periods& /*periods*/, Plan& /*plan*/) const {}
    /// Adds the deadlines for an idle or deserted room. It is called whatever the room's status.
    virtual void plan_unused(const LiveRoom& live, const Periods& periods, Plan& plan) const;
    /// Sets `due` in a room that is about to be stored. `before` is null for a new room.
    virtual void set_due(Room& /*room*/, const Room* /*before*/, WallTime /*now*/) const {}

    /// False for the second game of a match. In any other game, absence is counted from the game's start, and a
    /// player who never saw the game cannot lose it.
    [[nodiscard]] virtual bool starts_afresh(const Room& /*room*/) const { return true; }
    /// Whether the finished game is followed by another without anybody asking.
    [[nodiscard]] virtual bool continues(const Room& /*room*/) const { return false; }
    /// Whether the game is aborted, instead of lost, when `loser` runs out of time or is absent.
    [[nodiscard]] virtual bool spares(const Room& /*room*/, Seat /*loser*/) const { return false; }
    /// Called just before a game is lost or aborted because the player in `seat` is absent.
    virtual void note_absence(Room& /*room*/, Seat /*seat*/) const {}
    /// Called when a game has just ended, to update the format's own statistics.
    virtual void count_game(Room& /*room*/) const {}
    [[nodiscard]] virtual Settlement settle(const Room& /*room*/) const { return {}; }
    [[nodiscard]] virtual Seat next_starter(Seat last) const { return other(last); }

    /// Adds the format's own fields to the `state` that clients are sent.
    virtual void describe(const Room& /*room*/, protocol::State& /*state*/) const {}
    /// Whether the room satisfies the invariants that are specific to this format.
    [[nodiscard]] virtual bool fits(const Room& /*room*/) const { return true; }
};

}  // namespace marienbad::model
