#pragma once

#include <optional>
#include <string>

#include "server/model/room.hpp"

namespace marienbad::model {

/// A change that a room's tournament, or the server's configuration, requires of the room.
struct RoomOrder {
    std::string title;
    bool is_public = false;
    bool chat_off = false;
    // These two are only for a tournament's match.
    PerSeat<std::string> aliases{};
    std::optional<Ruling> ruling{};

    [[nodiscard]] bool is_met_by(const Room& room) const;
    /// The room after one step towards meeting the order. The player to move has been thinking for `spent`.
    [[nodiscard]] Room applied_to(Room room, Millis spent) const;
};

}  // namespace marienbad::model
