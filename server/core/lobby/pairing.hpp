#pragma once

// Who should play whom. This is all of the policy, and has no state.

#include <optional>
#include <span>
#include <utility>

#include "server/model/basics.hpp"

namespace marienbad::core {

/// A player who waits for a match.
struct Seeker {
    Player player;
    double rating = 0;
    Blocked blocked;
    std::optional<PlayerId> last_opponent;
    bool rated = false;
    Instant since;
};

/// Two of `waiting`, which has the longest wait first, who should play now. Near ratings go first, and the range
/// widens until any two will do. Last opponents meet again only if nobody else waits and, while `others_about`, only
/// once it is plain that nobody is coming.
[[nodiscard]] std::optional<std::pair<PlayerId, PlayerId>> choose_pair(std::span<const Seeker* const> waiting,
                                                                       bool others_about, Instant now);

}  // namespace marienbad::core
