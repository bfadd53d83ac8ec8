#pragma once

#include "server/model/format/casual.hpp"

namespace marienbad::model {

/// A visitor's own room against a standing table's bot, for someone who does not want to wait for the table's seat. Its
/// games count in the table's record. It plays on if the table closes.
struct SideGame : Casual {
    RoomCode table;

    /// Opens the room on the table's terms, and starts its first game.
    [[nodiscard]] static Room open(const Player& visitor, const Room& table, game::Random& random);

    [[nodiscard]] bool keeps_record(const Room& /*room*/) const override { return true; }
    [[nodiscard]] std::optional<RoomCode> parent(const Room& /*room*/) const override { return table; }
    void plan_playing(const LiveRoom& live, const Periods& periods, Plan& plan) const override;
    [[nodiscard]] bool spares(const Room& room, Seat loser) const override;
    [[nodiscard]] Settlement settle(const Room& room) const override;
    void describe(const Room& /*room*/, protocol::State& state) const override { state.at_table = table.str(); }
    [[nodiscard]] bool fits(const Room& room) const override;
    bool operator==(const SideGame&) const = default;
};

}  // namespace marienbad::model
