#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace marienbad::game {

/// Two players who could be paired, and the cost of pairing them. The sum of all costs must stay below 2^40.
struct Candidacy {
    std::size_t one = 0;
    std::size_t another = 0;
    std::int64_t cost = 0;
};

using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;

/// Makes as many pairs as possible among `count` players, at the least total cost. Each pair has its lower index first.
[[nodiscard]] Pairs cheapest_matching(std::size_t count, const std::vector<Candidacy>& candidacies);

}  // namespace marienbad::game
