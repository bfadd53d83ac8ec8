#include "server/game/rating.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace marienbad::game {
namespace {

constexpr double glicko_scale = 173.7178;
constexpr double tau = 0.5;
constexpr Rating newcomer{};
/// About 5,000 rating points. With a much larger lead the expected score rounds to 1, making the variance infinite.
constexpr double max_lead = 30;

double square(double x) {
    return x * x;
}

/// Step 5 of Glickman's Glicko-2 paper, by the Illinois method. After a large upset the function has three roots. This
/// finds the root near the old volatility, where bisection would find one that is thousands of times larger.
double next_volatility(double volatility, double phi, double variance, double improvement) {
    constexpr double tolerance = 1e-9;
    constexpr int most_steps = 100;
    const double old = std::log(square(volatility));
    const auto slope = [&](double x) {
        const double spread = square(phi) + variance + std::exp(x);
        return std::exp(x) * (square(improvement) - spread) / (2 * square(spread)) - (x - old) / square(tau);
    };
    const double excess = square(improvement) - square(phi) - variance;
    double kept = old;
    double latest = excess > 0 ? std::log(excess) : old - tau;  // With this tau, one step brackets the root.
    double at_kept = slope(kept);
    double at_latest = slope(latest);
    for (int step = 0; step < most_steps && std::abs(latest - kept) > tolerance; ++step) {
        const double next = kept + (kept - latest) * at_kept / (at_latest - at_kept);
        const double at_next = slope(next);
        if (at_next * at_latest <= 0) {
            kept = latest;
            at_kept = at_latest;
        } else {
            at_kept /= 2;
        }
        latest = next;
        at_latest = at_next;
    }
    return std::exp(kept / 2);
}

}  // namespace

Rating rated(const Rating& before, std::span<const Encounter> encounters) {
    double information = 0;
    double surprise = 0;
    for (const auto& [opponent, score] : encounters) {
        const double weight = 1 / std::sqrt(1 + 3 * square(opponent.deviation / glicko_scale / std::numbers::pi));
        const double lead = weight * (before.value - opponent.value) / glicko_scale;
        const double expected = 1 / (1 + std::exp(-std::clamp(lead, -max_lead, max_lead)));
        information += square(weight) * expected * (1 - expected);
        surprise += weight * (score - expected);
    }
    const double phi = before.deviation / glicko_scale;
    const double volatility = next_volatility(before.volatility, phi, 1 / information, surprise / information);
    const double next_phi = 1 / std::sqrt(1 / (square(phi) + square(volatility)) + information);
    return {.value = before.value + glicko_scale * square(next_phi) * surprise,
            .deviation = std::min(glicko_scale * next_phi, newcomer.deviation),
            .volatility = volatility};
}

}  // namespace marienbad::game
