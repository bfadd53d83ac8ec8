#pragma once

#include "server/model/format/casual.hpp"

namespace marienbad::model {

/// A correspondence game, with `days` for each move in place of a clock. An open invitation and a finished room last
/// for the same period. Deadlines are stored as dates, so that a restart does not renew them.
struct ByDays : Casual {
    int days = 1;

    [[nodiscard]] int days_per_move() const override { return days; }

    void plan_waiting(const LiveRoom& /*live*/, const Periods& /*periods*/, Plan& /*plan*/) const override {}
    void plan_playing(const LiveRoom& /*live*/, const Periods& /*periods*/, Plan& /*plan*/) const override {}
    void plan_unused(const LiveRoom& live, const Periods& periods, Plan& plan) const override;
    void set_due(Room& room, const Room* before, WallTime now) const override;

    [[nodiscard]] bool fits(const Room& room) const override;

    bool operator==(const ByDays&) const = default;
};

}  // namespace marienbad::model
