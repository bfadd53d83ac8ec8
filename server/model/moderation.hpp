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

/// At most one of each kind. Some may have run out.
using Sanctions = std::vector<Sanction>;

[[nodiscard]] const Sanction* in_force(const Sanctions& sanctions, SanctionKind kind, WallTime now);
/// What its player is told: what it is, for how long, and why.
[[nodiscard]] protocol::Error explain(const Sanction& sanction, WallTime now);
[[nodiscard]] protocol::SanctionInForce summary_of(const Sanction& sanction);

/// What the operator tells everyone.
struct Announcement {
    std::string text;  ///< Empty if there is none.
    WallTime at{};     ///< Lets a client tell the one that its user has dismissed from a new one in the same words.

    [[nodiscard]] protocol::Notice notice() const {
        return {.kind = protocol::NoticeKind::announcement, .text = text, .at_ms = text.empty() ? 0 : epoch_ms(at)};
    }
};

}  // namespace marienbad::model
