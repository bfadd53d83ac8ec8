#include "server/model/moderation.hpp"

#include <algorithm>
#include <array>

namespace marienbad::model {

const Sanction* in_force(const Sanctions& sanctions, SanctionKind kind, WallTime now) {
    const auto found = std::ranges::find(sanctions, kind, &Sanction::kind);
    return found != sanctions.end() && now < found->until ? &*found : nullptr;
}

protocol::Error explain(const Sanction& sanction, WallTime now) {
    const auto kind = static_cast<std::size_t>(sanction.kind);
    if (sanction.until == WallTime::max()) {
        constexpr std::array<protocol::Reason<1>, 3> reasons{"muted", "name_locked", "banned"};
        return refusal(reasons.at(kind), sanction.reason);
    }
    constexpr std::array<protocol::Reason<3>, 3> reasons{"muted_for", "name_locked_for", "banned_for"};
    const auto minutes = std::chrono::ceil<std::chrono::minutes>(sanction.until - now).count();
    const auto hours = (minutes + 59) / 60;
    if (minutes < 120) {
        return refusal(reasons.at(kind), minutes, "min", sanction.reason);
    }
    return refusal(reasons.at(kind), hours < 72 ? hours : (hours + 23) / 24, hours < 72 ? "h" : "days",
                   sanction.reason);
}

protocol::SanctionInForce summary_of(const Sanction& sanction) {
    return {sanction.kind, sanction.reason, sanction.until == WallTime::max() ? 0 : epoch_ms(sanction.until)};
}

}  // namespace marienbad::model
