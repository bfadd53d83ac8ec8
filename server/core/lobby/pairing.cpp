#include "server/core/lobby/pairing.hpp"

#include <cmath>

namespace marienbad::core {
namespace {

constexpr double first_range = 200;
constexpr double widening_per_second = 100;
constexpr std::chrono::seconds longest_search{10};

bool may_meet(const Seeker& one, const Seeker& another) {
    return &one != &another && one.rated == another.rated && one.player.program == another.player.program &&
           !one.blocked.contains(another.player.id) && !another.blocked.contains(one.player.id);
}

}  // namespace

std::optional<std::pair<PlayerId, PlayerId>> choose_pair(std::span<const Seeker* const> waiting, bool others_about,
                                                         Instant now) {
    for (const Seeker* one : waiting) {
        const Seeker* best = nullptr;
        std::pair<bool, double> least;  // The cost of `best`: whether the two have just met, then their rating gap.
        for (const Seeker* another : waiting) {
            const std::pair cost{one->last_opponent == another->player.id || another->last_opponent == one->player.id,
                                 std::abs(one->rating - another->rating)};
            if (may_meet(*one, *another) && (best == nullptr || cost < least)) {
                best = another;
                least = cost;
            }
        }
        const std::chrono::duration<double> waited = now - one->since;
        const bool near = least.second <= first_range + widening_per_second * waited.count();
        if (best != nullptr && (waited >= longest_search || (near && !(least.first && others_about)))) {
            return std::pair{one->player.id, best->player.id};
        }
    }
    return std::nullopt;
}

}  // namespace marienbad::core
