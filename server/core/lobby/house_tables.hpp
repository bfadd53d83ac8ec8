#pragma once

#include "server/core/room/open_rooms.hpp"

namespace marienbad::core {

/// Keeps the operator's tables open. Each level has a code that never changes, so a link to one is good for ever.
class HouseTables {
public:
    HouseTables(Context& context, OpenRooms& rooms) : context_(context), rooms_(rooms) {}

    void advance();
    [[nodiscard]] Instant next_deadline() const { return next_round_; }
    /// Whether it has had its first try at opening them.
    [[nodiscard]] bool is_ready() const { return next_round_ != Instant{} && opening_.idle(); }

private:
    Task<> open(game::BotLevel level);

    Context& context_;
    OpenRooms& rooms_;
    Instant next_round_;
    Tasks opening_;
};

}  // namespace marienbad::core
