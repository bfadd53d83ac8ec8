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
};

/// Keeps the earliest of the deadlines offered. In a tie, the one that was offered first wins.
class Earliest {
public:
    void offer(Instant when, Deadline::Action action, Seat seat = Seat::first) {
        if (when < found_.when) {
            found_ = {when, action, seat};
        }
    }
    [[nodiscard]] const Deadline& found() const { return found_; }

private:
    Deadline found_;
};

/// The deadline actions that formats share. `flag` ends the game as a loss on time.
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

[[nodiscard]] Deadline next_deadline(const LiveRoom& live, const Periods& periods);

}  // namespace marienbad::model
