#pragma once

#include "server/model/format/casual.hpp"

namespace marienbad::model {

/// A day in UTC, counted from the Unix epoch.
enum class Day : int {};

[[nodiscard]] Day day_of(WallTime time);
[[nodiscard]] std::chrono::sys_days start_of(Day day);
/// Such as 2026-12-30.
[[nodiscard]] std::string to_string(Day day);
[[nodiscard]] inline Day operator+(Day day, int days) {
    return Day{static_cast<int>(day) + days};
}
[[nodiscard]] inline Day operator-(Day day, int days) {
    return Day{static_cast<int>(day) - days};
}

/// A room in which a player tries the board of one day against the perfect bot, and always moves first.
struct Daily : Casual {
    Day day{};

    [[nodiscard]] static Room open(const Player& player, Day day, const game::Rules& rules, game::Random& random);

    [[nodiscard]] std::optional<protocol::Error> why_no_takeback() const override {
        return refusal("no_takeback_in_daily");
    }
    [[nodiscard]] bool keeps_record(const Room& /*room*/) const override { return true; }
    // The player may think for as long as they like, or put the phone away, without losing their one try.
    void plan_playing(const LiveRoom& /*live*/, const Periods& /*periods*/, Plan& /*plan*/) const override {}
    void plan_unused(const LiveRoom& live, const Periods& periods, Plan& plan) const override;
    [[nodiscard]] Seat next_starter(Seat last) const override { return last; }
    [[nodiscard]] Settlement settle(const Room& room) const override;
    void describe(const Room& /*room*/, protocol::State& state) const override { state.daily = to_string(day); }
    [[nodiscard]] bool fits(const Room& room) const override;
    bool operator==(const Daily&) const = default;
};

}  // namespace marienbad::model
