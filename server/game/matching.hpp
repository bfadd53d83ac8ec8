#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace marienbad::game {

/// Two who could be paired, and what that would cost. All costs together must stay below 2^40.
struct Candidacy {
    std::size_t one = 0;
    std::size_t another = 0;
    std::int64_t cost = 0;
};

using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;

/// As many pairs as can be made among `count` players, and of those ways the cheapest. Each has its lower number first.
[[nodiscard]] Pairs cheapest_matching(std::size_t count, const std::vector<Candidacy>& candidacies);

}  // namespace marienbad::game
