#pragma once

#include "server/core/room/format/casual.hpp"

namespace marienbad::core {

/// A game with days for each move, in place of a clock. An invitation lasts as long, and so does a finished room.
/// Each deadline is a date in the store, so that a restart does not renew it.
struct ByDays : Casual {
    int days = 1;

    [[nodiscard]] static bool expects_presence() { return false; }
    [[nodiscard]] static bool outlasts_host() { return true; }

    static void plan_waiting(const LiveRoom& /*live*/, const Periods& /*periods*/, Earliest& /*earliest*/) {}
    static void plan_playing(const LiveRoom& /*live*/, const Periods& /*periods*/, Earliest& /*earliest*/) {}
    static void plan_unused(const LiveRoom& live, const Periods& periods, Earliest& earliest);
    void set_due(Room& room, const Room* before, WallTime now) const;

    void describe(const Room& /*room*/, protocol::State& state) const { state.days_per_move = days; }
    [[nodiscard]] bool fits(const Room& room) const;

    bool operator==(const ByDays&) const = default;
};

}  // namespace marienbad::core
