#include "server/core/moderation/sanction.hpp"

#include <algorithm>
#include <array>

namespace marienbad::core {

const Sanction* in_force(const Sanctions& sanctions, SanctionKind kind, WallTime now) {
    const auto found = std::ranges::find(sanctions, kind, &Sanction::kind);
    return found != sanctions.end() && now < found->until ? &*found : nullptr;
}

std::string explain(const Sanction& sanction, WallTime now) {
    constexpr std::array what{"The operator has muted you", "The operator has changed your name and locked it",
                              "The operator has banned you"};
    std::string text = what.at(static_cast<std::size_t>(sanction.kind));
    if (sanction.until != WallTime::max()) {
        const auto minutes = std::chrono::ceil<std::chrono::minutes>(sanction.until - now).count();
        const auto hours = (minutes + 59) / 60;
        text += " for " + (minutes < 120 ? std::to_string(minutes) + " min"
                                         : (hours < 72 ? std::to_string(hours) + " h"
                                                       : std::to_string((hours + 23) / 24) + " days"));
    }
    return text + ": " + sanction.reason;
}

protocol::SanctionInForce summary_of(const Sanction& sanction) {
    return {sanction.kind, sanction.reason, sanction.until == WallTime::max() ? 0 : epoch_ms(sanction.until)};
}

}  // namespace marienbad::core
