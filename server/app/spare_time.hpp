#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

#include "server/model/basics.hpp"

namespace marienbad::app {

/// Decides when the loop may do background work: chat, lists, history and writing to large audiences. That work pauses
/// briefly while a commit is under way, since a move is waiting for the commit. It may then run for a third of the time
/// that it has waited, so that it makes progress even when moves never stop.
class SpareTime {
public:
    /// When background work that is ready at `due` may start. `commit` is when the current commit began, if any.
    [[nodiscard]] core::Instant opens_at(core::Instant due, std::optional<core::Instant> commit) const {
        const core::Instant since = std::max(due, free_since_);
        return due == core::never || !commit ? due
                                             : std::max(due, std::min(*commit + quick_commit, since + longest_wait));
    }

    /// When background work that starts at `now` must stop.
    [[nodiscard]] core::Instant closes_at(core::Instant due, core::Instant now) const {
        return now + std::min<core::Instant::duration>((now - std::max(due, free_since_)) / 3, longest_wait);
    }

    /// Restarts the count of waiting time, when background work has just run or none is ready.
    void mark(core::Instant now) { free_since_ = now; }

private:
    static constexpr std::chrono::microseconds quick_commit{500};
    static constexpr std::chrono::microseconds longest_wait{1000};

    core::Instant free_since_;
};

}  // namespace marienbad::app
