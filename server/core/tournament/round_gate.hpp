#pragma once

#include <vector>

#include "server/core/tournament/draw.hpp"
#include "server/model/settings.hpp"

namespace marienbad::core {

/// Decides when a round of a Swiss that is due can be drawn. In a classroom, phones lock and the wifi drops, so a round
/// waits for missing entrants. The more of them are missing, the longer it waits.
class RoundGate {
public:
    enum class Verdict : std::uint8_t { draw, wait, finish };

    struct Wait {
        protocol::WaitReason reason = protocol::WaitReason::away;
        std::vector<std::size_t> entrants{};  ///< The numbers of those who are waited for.
        std::optional<Instant> until{};
        bool ends = false;  ///< At `until` the tournament ends.

        bool operator==(const Wait&) const = default;
    };

    /// Make one for each round, when it is due.
    RoundGate(const Periods& periods, Instant now);

    /// `ready` are the entrants who are there, are not paused, and are in no other timed game.
    [[nodiscard]] Verdict judge(const Scoreboard& scoreboard, const std::vector<Contender>& ready, Instant now);
    /// Set if the last verdict was to wait.
    [[nodiscard]] const std::optional<Wait>& wait() const { return wait_; }
    /// Returns true just once, when the round has waited for long enough that the missing should be notified.
    [[nodiscard]] bool take_reminder(Instant now);

private:
    /// The entrants who could still play, by their numbers.
    struct Field {
        std::vector<std::size_t> ready;
        std::vector<std::size_t> busy;
        std::vector<std::size_t> missing;   ///< They have dropped out since the last draw.
        std::vector<std::size_t> left_out;  ///< A round has already gone on without them.
        std::vector<std::size_t> resting;   ///< They have chosen to pause.
    };

    [[nodiscard]] Field field_of(const Scoreboard& scoreboard, const std::vector<Contender>& ready, Instant now) const;
    [[nodiscard]] Millis short_wait() const { return std::min(periods_.round_waits_for_some, periods_.claim_after); }
    Verdict hold(Wait wait);

    const Periods& periods_;
    Instant due_since_;
    Instant unpairable_since_;  ///< Not counting any wait for another timed game to end.
    Instant missing_until_;     ///< When the round goes on without those who are still missing.
    std::optional<Wait> wait_;
    bool reminded_ = false;
};

/// `round` is the number of the round that waits.
[[nodiscard]] protocol::RoundWait describe(const RoundGate::Wait& wait, int round, const Scoreboard& scoreboard,
                                           Instant now);

}  // namespace marienbad::core
