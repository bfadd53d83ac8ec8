#pragma once

#include "server/model/format/casual.hpp"

namespace marienbad::model {

/// Two rated games from one random board, each player starting once.
struct Match : Casual {
    [[nodiscard]] static Room open(const PerSeat<Player>& players, game::Random& random);

    [[nodiscard]] std::optional<protocol::Error> why_no_rematch() const override {
        return refusal("no_rematch_in_match");
    }
    [[nodiscard]] std::optional<protocol::Error> why_no_takeback() const override {
        return refusal("no_takeback_in_match");
    }

    void plan_playing(const LiveRoom& live, const Periods& periods, Plan& plan) const override;
    void plan_finished(const LiveRoom& live, const Periods& periods, Plan& plan) const override;

    [[nodiscard]] bool is_match() const override { return true; }
    /// How long the player who starts a game has for its first move, before the clocks run.
    [[nodiscard]] virtual Millis first_move_time(const Room& room, const Periods& periods) const;
    [[nodiscard]] bool is_rated() const override { return true; }
    [[nodiscard]] bool starts_afresh(const Room& room) const override;
    [[nodiscard]] bool continues(const Room& room) const override;
    [[nodiscard]] static protocol::MatchStatus status(const Room& room);
    [[nodiscard]] Settlement settle(const Room& room) const override;
    void describe(const Room& room, protocol::State& state) const override;
    [[nodiscard]] bool fits(const Room& room) const override;

    bool operator==(const Match&) const = default;
};

}  // namespace marienbad::model
