#pragma once

// The queue's policy for who plays whom. It has no state.

#include <optional>
#include <span>
#include <utility>

#include "server/model/basics.hpp"

namespace marienbad::core {

/// A player who is waiting in the queue.
struct Seeker {
    Player player;
    double rating = 0;
    Blocked blocked;
    std::optional<PlayerId> last_opponent;
    bool rated = false;
    Instant since;
};

/// Picks two players who should play now. `waiting` is sorted by longest wait. Close ratings are preferred, and the
/// accepted gap widens with time. Two players who have just met are paired again only if there is no other opponent
/// and, if `others_about` (other players queued recently), only after the longest search.
[[nodiscard]] std::optional<std::pair<PlayerId, PlayerId>> choose_pair(std::span<const Seeker* const> waiting,
                                                                       bool others_about, Instant now);

}  // namespace marienbad::core
