#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>

namespace marienbad::game {

/// A seeded generator (SplitMix64). Unlike the standard distributions it gives the same numbers with every
/// standard library, so a seed replays anywhere. Not for secrets.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return bits ^ (bits >> 31U);
    }

    /// A number from 0 to `bound - 1`.
    std::size_t below(std::size_t bound) { return next() % bound; }
    /// A number from `low` to `high`, both included.
    int between(int low, int high) { return low + static_cast<int>(below(static_cast<std::size_t>(high - low) + 1)); }
    bool percent(int chance) { return between(1, 100) <= chance; }
    /// One element of a range that is not empty.
    auto pick(const auto& items) { return items[below(std::size(items))]; }

private:
    std::uint64_t state_;
};

}  // namespace marienbad::game
