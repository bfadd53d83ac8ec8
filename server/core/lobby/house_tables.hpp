#pragma once

#include "server/core/room/open_rooms.hpp"

namespace marienbad::core {

/// Keeps the house tables open: the server's own tables, one per bot level. Their codes are fixed, so links last.
class HouseTables {
public:
    HouseTables(Context& context, OpenRooms& rooms) : context_(context), rooms_(rooms) {}

    void advance();
    [[nodiscard]] Instant next_deadline() const { return next_round_; }
    /// Whether the first attempt to open the tables has finished.
    [[nodiscard]] bool is_ready() const { return next_round_ != Instant{} && opening_.idle(); }

private:
    Task<> open(game::BotLevel level);

    Context& context_;
    OpenRooms& rooms_;
    Instant next_round_;
    Tasks opening_;
};

}  // namespace marienbad::core
