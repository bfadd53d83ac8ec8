#include "server/game/round_robin.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace marienbad::game {
namespace {

using Rounds = std::vector<Pairs>;

/// The usual schedule of a round robin, without the rounds that have none of `pairs`. Two players meet in the round
/// whose number is the sum of theirs. In an even field, the last player meets whoever that would leave out.
Rounds by_circle_method(std::size_t count, const Pairs& pairs) {
    Rounds rounds(count % 2 == 1 ? count : count - 1);
    for (const auto& [one, another] : pairs) {
        rounds[(another == rounds.size() ? 2 * one : one + another) % rounds.size()].emplace_back(one, another);
    }
    std::erase(rounds, Pairs{});
    return rounds;
}

/// Backtracks, and always places the pair that has the fewest rounds left to choose from.
class RoundSearch {
public:
    RoundSearch(std::size_t count, Pairs pairs, std::size_t rounds)
        : unplaced_(std::move(pairs)), taken_(count), rounds_(rounds) {}

    std::optional<Rounds> run() { return place_rest(0) ? std::optional{rounds_} : std::nullopt; }

private:
    [[nodiscard]] std::uint64_t taken_for(const Pairs::value_type& pair) const {
        return taken_[pair.first] | taken_[pair.second];
    }

    void toggle(const Pairs::value_type& pair, std::size_t round) {
        taken_[pair.first] ^= std::uint64_t{1} << round;
        taken_[pair.second] ^= std::uint64_t{1} << round;
    }

    /// The first `used` rounds have pairs. The others are all alike, so only one of them is tried.
    bool place_rest(std::size_t used) {
        if (unplaced_.empty() || --steps_left_ < 0) {
            return unplaced_.empty();
        }
        const auto rounds_taken = [&](const auto& pair) { return std::popcount(taken_for(pair)); };
        std::iter_swap(std::ranges::max_element(unplaced_, {}, rounds_taken), unplaced_.end() - 1);
        const auto pair = unplaced_.back();
        unplaced_.pop_back();
        for (std::size_t round = 0; round < std::min(used + 1, rounds_.size()); ++round) {
            if ((taken_for(pair) >> round & 1U) == 0) {
                toggle(pair, round);
                rounds_[round].push_back(pair);
                if (place_rest(std::max(used, round + 1))) {
                    return true;
                }
                rounds_[round].pop_back();
                toggle(pair, round);
            }
        }
        unplaced_.push_back(pair);
        return false;
    }

    Pairs unplaced_;
    std::vector<std::uint64_t> taken_;  ///< For each player, a bit for each round in which they play.
    Rounds rounds_;
    int steps_left_ = 20'000;
};

}  // namespace

std::optional<Rounds> plan_rounds(std::size_t count, const Pairs& pairs, std::size_t most_rounds) {
    if (pairs.empty() || count > max_round_robin_players) {
        return std::nullopt;
    }
    std::vector<std::size_t> games(count);
    for (const auto& [one, another] : pairs) {
        ++games[one];
        ++games[another];
    }
    // By Vizing's theorem, one round more than the busiest player's number of games is always enough.
    const std::size_t busiest = std::ranges::max(games);
    const bool is_overfull = pairs.size() > busiest * (count / 2);
    Rounds circle = by_circle_method(count, pairs);
    for (std::size_t rounds = busiest + (is_overfull ? 1 : 0); rounds <= std::min(busiest + 1, most_rounds); ++rounds) {
        if (circle.size() <= rounds) {
            return circle;
        }
        if (auto found = RoundSearch(count, pairs, rounds).run()) {
            return found;
        }
    }
    return circle.size() <= most_rounds ? std::optional{std::move(circle)} : std::nullopt;
}

}  // namespace marienbad::game
