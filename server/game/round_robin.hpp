#pragma once

#include <optional>
#include <vector>

#include "server/game/matching.hpp"

namespace marienbad::game {

inline constexpr std::size_t max_round_robin_players = 32;

/// Spreads `pairs` of `count` players over at most `most_rounds` rounds, so that nobody plays twice in a round, and
/// over as few as it can. This is the colouring of a graph's edges, which is hard in general, so the search is bounded
/// and may miss a plan for a large field. It never misses one for a round robin that has followed its plans so far.
[[nodiscard]] std::optional<std::vector<Pairs>> plan_rounds(std::size_t count, const Pairs& pairs,
                                                            std::size_t most_rounds);

}  // namespace marienbad::game
