#pragma once

#include "server/core/room/format/casual.hpp"

namespace marienbad::core {

/// A room whose host did not sit down, so that its seats are for whoever comes. With a bot it is left standing, and
/// serves one challenger after another.
struct Table : Casual {
    [[nodiscard]] static bool passes_seat_on(const Room& room);

    static void plan_waiting(const LiveRoom& live, const Periods& periods, Earliest& earliest);
    static void plan_playing(const LiveRoom& live, const Periods& periods, Earliest& earliest);
    static void plan_finished(const LiveRoom& live, const Periods& periods, Earliest& earliest);

    bool operator==(const Table&) const = default;
};

}  // namespace marienbad::core
