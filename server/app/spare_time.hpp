#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

#include "server/model/basics.hpp"

namespace marienbad::app {

/// Says when the loop may turn to work that can wait: chat, lists, history and crowds. Such work stands back while a
/// quick commit is under way, since a move is waiting for that. And it earns a third of any time that it is kept
/// waiting, so that it still gets on when moves never stop.
class SpareTime {
public:
    /// When work that is `due` may start. `commit` is when the one under way began.
    [[nodiscard]] core::Instant opens_at(core::Instant due, std::optional<core::Instant> commit) const {
        const core::Instant since = std::max(due, free_since_);
        return due == core::never || !commit ? due
                                             : std::max(due, std::min(*commit + quick_commit, since + longest_wait));
    }

    /// Until when it may go on, starting `now`.
    [[nodiscard]] core::Instant closes_at(core::Instant due, core::Instant now) const {
        return now + std::min<core::Instant::duration>((now - std::max(due, free_since_)) / 3, longest_wait);
    }

    /// No such work has been waiting since before this.
    void mark(core::Instant now) { free_since_ = now; }

private:
    static constexpr std::chrono::microseconds quick_commit{500};
    static constexpr std::chrono::microseconds longest_wait{1000};

    core::Instant free_since_;
};

}  // namespace marienbad::app
