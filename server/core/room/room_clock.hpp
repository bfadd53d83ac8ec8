#pragma once

#include <optional>

#include "server/model/basics.hpp"

namespace marienbad::core {

/// The time in which rooms live. It stands still during an outage, and skips whatever the process slept through, so
/// that neither is charged to a player.
class RoomClock {
public:
    explicit RoomClock(const Moment& real) : real_(real) {}

    [[nodiscard]] Instant now() const { return stopped_at_.value_or(real_.instant) - lost_; }
    [[nodiscard]] Moment moment() const { return {now(), real_.wall}; }
    [[nodiscard]] bool is_stopped() const { return stopped_at_.has_value(); }
    /// When `instant` will come, in real time.
    [[nodiscard]] Instant in_real_time(Instant instant) const {
        return is_stopped() || instant == never ? never : instant + lost_;
    }

    void set_stopped(bool stopped) {
        lost_ = real_.instant - now();
        stopped_at_ = stopped ? std::optional{real_.instant} : std::nullopt;
    }
    void skip(Instant::duration frozen) { lost_ += is_stopped() ? Instant::duration{} : frozen; }

private:
    const Moment& real_;
    std::optional<Instant> stopped_at_;
    Instant::duration lost_{};
};

}  // namespace marienbad::core
