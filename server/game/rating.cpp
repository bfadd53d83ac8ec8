#include "server/game/rating.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

namespace marienbad::game {
namespace {

constexpr double glicko_scale = 173.7178;
constexpr double tau = 0.5;
constexpr Rating newcomer{};

double square(double x) {
    return x * x;
}

/// Finds the new volatility by bisection. The function falls through zero exactly once in the bracket.
double next_volatility(double volatility, double phi, double variance, double improvement) {
    const double old = std::log(square(volatility));
    const auto slope = [&](double x) {
        const double spread = square(phi) + variance + std::exp(x);
        return std::exp(x) * (square(improvement) - spread) / (2 * square(spread)) - (x - old) / square(tau);
    };
    const double excess = square(improvement) - square(phi) - variance;
    double low = old - 1;
    double high = excess > 0 ? std::max(old, std::log(excess)) : old;
    for (int step = 0; step < 60; ++step) {
        const double middle = (low + high) / 2;
        (slope(middle) > 0 ? low : high) = middle;
    }
    return std::exp(low / 2);
}

}  // namespace

Rating rated(const Rating& before, std::span<const Encounter> encounters) {
    double information = 0;
    double surprise = 0;
    for (const auto& [opponent, score] : encounters) {
        const double weight = 1 / std::sqrt(1 + 3 * square(opponent.deviation / glicko_scale / std::numbers::pi));
        const double expected = 1 / (1 + std::exp(-weight * (before.value - opponent.value) / glicko_scale));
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
