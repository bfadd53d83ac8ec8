#pragma once

#include "server/core/ports/context.hpp"
#include "server/model/history.hpp"

namespace marienbad::core {

/// A finished game that the tv shows one position at a time.
class Replay {
public:
    /// A game whose `serial` is 0 is shown as a game of two bots, which has no room.
    explicit Replay(PastGame game) : game_(std::move(game)) {}

    [[nodiscard]] protocol::Replay position() const;
    /// Goes on by one step, and returns whether the position has changed. The last position stays for a few steps.
    bool step() { return ++steps_ <= game_.room.moves.size(); }
    [[nodiscard]] bool is_over() const { return steps_ > game_.room.moves.size() + 2; }

private:
    PastGame game_;
    std::size_t steps_ = 0;
};

/// What the tv shows while no game is live: the recent public games from the newest back, then a game of two bots, and
/// then the same again.
class Replays {
public:
    explicit Replays(Context& context) : context_(context) {}

    /// Reads the recent games, unless that was done a moment ago. If the store fails, the earlier ones stay.
    Task<> refresh();
    [[nodiscard]] Replay next();
    void clear();

private:
    Context& context_;
    std::vector<PastGame> recent_;
    Instant fresh_until_;
    std::optional<std::int64_t> last_shown_;  ///< The serial of the last game in this round.
};

}  // namespace marienbad::core
