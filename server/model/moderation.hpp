#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/messages/events.hpp"
#include "protocol/messages/moderation.hpp"
#include "server/model/basics.hpp"

namespace marienbad::model {

using protocol::SanctionKind;

struct Sanction {
    SanctionKind kind = SanctionKind::mute;
    std::string reason;
    WallTime until = WallTime::max();
    std::string former_name{};  ///< The name that a `rename` has replaced.
    bool operator==(const Sanction&) const = default;
};

/// A player's sanctions, at most one of each kind. Some may have expired.
using Sanctions = std::vector<Sanction>;

[[nodiscard]] const Sanction* in_force(const Sanctions& sanctions, SanctionKind kind, WallTime now);
/// The error that tells a sanctioned player the kind of sanction, its remaining time and its reason.
[[nodiscard]] protocol::Error explain(const Sanction& sanction, WallTime now);
[[nodiscard]] protocol::SanctionInForce summary_of(const Sanction& sanction);

struct Announcement {
    std::string text;  ///< Empty if there is none.
    WallTime at{};     ///< Lets a client tell a dismissed announcement from a new one with the same text.

    [[nodiscard]] protocol::Notice notice() const {
        return {.kind = protocol::NoticeKind::announcement, .text = text, .at_ms = text.empty() ? 0 : epoch_ms(at)};
    }
};

}  // namespace marienbad::model
