#pragma once

#include <string>

#include "protocol/messages/events.hpp"
#include "server/model/basics.hpp"

namespace marienbad::model {

/// What the operator tells everyone.
struct Announcement {
    std::string text;  ///< Empty if there is none.
    WallTime at{};     ///< Lets a client tell the one that its user has dismissed from a new one in the same words.

    [[nodiscard]] protocol::Notice notice() const {
        return {.kind = protocol::NoticeKind::announcement, .text = text, .at_ms = text.empty() ? 0 : epoch_ms(at)};
    }
};

}  // namespace marienbad::model
