#pragma once

#include "server/core/room/format/casual.hpp"

namespace marienbad::core {

/// Two rated games from one random board, each player starting once.
struct Match : Casual {
    [[nodiscard]] static Room open(const PerSeat<Player>& players, game::Random& random);

    [[nodiscard]] static std::optional<protocol::Error> why_no_rematch();
    [[nodiscard]] static std::optional<protocol::Error> why_no_takeback();

    static void plan_playing(const LiveRoom& live, const Periods& periods, Earliest& earliest);
    static void plan_finished(const LiveRoom& live, const Periods& periods, Earliest& earliest);

    [[nodiscard]] static bool is_rated() { return true; }
    [[nodiscard]] static bool starts_afresh(const Room& room);
    [[nodiscard]] static bool continues(const Room& room);
    [[nodiscard]] static protocol::MatchStatus status(const Room& room);
    static void settle(const Room& room, WallTime now, Records& records);
    static void describe(const Room& room, protocol::State& state);
    [[nodiscard]] static bool fits(const Room& room);

    bool operator==(const Match&) const = default;
};

}  // namespace marienbad::core
