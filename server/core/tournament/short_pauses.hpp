#pragma once

#include "server/core/ports/task.hpp"
#include "server/model/basics.hpp"
#include "server/model/containers.hpp"

namespace marienbad::core {

/// Lets a coroutine with a long run of work pause between its parts, so that other rooms' moves do not pile up.
class ShortPauses {
public:
    explicit ShortPauses(const Moment& now) : now_(now) {}

    Task<> wait() {
        return Task<>::from_callback([this](auto done) { waiting_.push(now_.instant + pause, done); });
    }

    void advance() {
        while (const auto done = waiting_.pop(now_.instant)) {
            (*done)(Done{});
        }
    }
    [[nodiscard]] Instant next_deadline() const { return waiting_.next_due(); }

private:
    static constexpr Millis pause{3};

    const Moment& now_;
    DelayQueue<std::function<void(std::optional<Done>)>> waiting_;
};

}  // namespace marienbad::core
