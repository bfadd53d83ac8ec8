#pragma once

// What happens to a room when nobody does anything. It is worked out from the room each time and never stored, so
// no timer can be lost in a restart or outlive its cause.

#include <optional>

#include "server/model/live_room.hpp"

namespace marienbad::model {

/// A deadline that has come.
struct Expiry {
    const LiveRoom& live;
    Seat seat;  ///< Whom it is about, if anybody.
    game::Random& random;
    Instant now;
};

struct Deadline {
    /// Gives the room's next value, or nothing if it closes.
    using Action = std::optional<Room> (*)(const Expiry&);

    Instant when = never;
    Action action = nullptr;
    Seat seat = Seat::first;
};

/// Keeps the earliest of the deadlines offered, and of equals the first.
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

/// The actions that formats share.
namespace action {
std::optional<Room> abort(const Expiry& expiry);
std::optional<Room> forfeit(const Expiry& expiry);
std::optional<Room> flag(const Expiry& expiry);
std::optional<Room> start_next_game(const Expiry& expiry);
std::optional<Room> vacate(const Expiry& expiry);
std::optional<Room> close(const Expiry& expiry);
}  // namespace action

/// How long a room waits for someone who has gone before its game began.
[[nodiscard]] Millis patience_with(const Room& room, const Periods& periods);

[[nodiscard]] Deadline next_deadline(const LiveRoom& live, const Periods& periods);

}  // namespace marienbad::model
