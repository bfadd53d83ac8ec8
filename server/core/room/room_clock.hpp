#pragma once

#include <optional>

#include "server/model/basics.hpp"

namespace marienbad::core {

/// The clock for all deadlines of rooms, also called room time. It stops during an outage and skips any time for which
/// the process was frozen, so that players lose no time to either.
class RoomClock {
public:
    explicit RoomClock(const Moment& real) : real_(real) {}

    [[nodiscard]] Instant now() const { return stopped_at_.value_or(real_.instant) - lost_; }
    [[nodiscard]] Moment moment() const { return {now(), real_.wall}; }
    [[nodiscard]] bool is_stopped() const { return stopped_at_.has_value(); }
    /// Converts room time to real time. Returns `never` while the clock is stopped.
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
