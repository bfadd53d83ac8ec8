#pragma once

// Deadlines say what happens to a room when nobody acts. They are derived from the room each time and never stored, so
// no timer can be lost in a restart or outlive its cause.

#include <optional>

#include "server/model/live_room.hpp"

namespace marienbad::model {

/// The arguments of a deadline's action.
struct Expiry {
    const LiveRoom& live;
    Seat seat;  ///< The seat that the deadline concerns, if any.
    game::Random& random;
    Instant now;
};

struct Deadline {
    /// Returns the room's next value, or nullopt to close the room.
    using Action = std::optional<Room> (*)(const Expiry&);

    Instant when = never;
    Action action = nullptr;
    Seat seat = Seat::first;
    std::optional<DeadlineReason> reason{};  ///< Set if the player in `seat` can avoid the deadline by acting.
};

/// A time by which a player must act, or lose their game, their seat or their room. Players are shown a countdown.
struct Warning {
    Instant when = never;
    DeadlineReason reason = DeadlineReason::clock;
    Seat seat = Seat::first;
};

/// All the deadlines of one room: the next that the server must act on, and those that its players are warned of.
class Plan {
public:
    /// Adds a deadline that costs no player anything. In a tie, the deadline that was added first wins.
    void add(Instant when, Deadline::Action action, Seat seat = Seat::first) { keep({when, action, seat}); }

    /// Adds a deadline that a player is warned of. The server acts `leeway` later than the player is told.
    void enforce(const Warning& warning, Deadline::Action action, Millis leeway = {}) {
        warn(warning);
        keep({warning.when + leeway, action, warning.seat, warning.reason});
    }

    /// Adds a deadline that the opponent enforces, by claiming the game.
    void warn(const Warning& warning) { warnings_.push_back(warning); }

    [[nodiscard]] const Deadline& next() const { return next_; }

    /// The earliest warning that `is_wanted` accepts.
    [[nodiscard]] std::optional<Warning> first_warning(auto is_wanted) const {
        std::optional<Warning> first;
        for (const Warning& each : warnings_) {
            if (is_wanted(each) && (!first || each.when < first->when)) {
                first = each;
            }
        }
        return first;
    }

private:
    void keep(const Deadline& deadline) { next_ = deadline.when < next_.when ? deadline : next_; }

    Deadline next_;
    SmallVector<Warning, 8> warnings_;
};

/// The deadline actions that formats share.
namespace action {
std::optional<Room> abort(const Expiry& expiry);
std::optional<Room> forfeit(const Expiry& expiry);
std::optional<Room> lose_on_time(const Expiry& expiry);
std::optional<Room> start_next_game(const Expiry& expiry);
std::optional<Room> vacate(const Expiry& expiry);
std::optional<Room> close(const Expiry& expiry);
}  // namespace action

/// How long a room waits for a player who disconnects before the game has begun.
[[nodiscard]] Millis patience_with(const Room& room, const Periods& periods);

[[nodiscard]] Plan plan_of(const LiveRoom& live, const Periods& periods);

}  // namespace marienbad::model
