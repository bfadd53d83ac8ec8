#pragma once

#include <optional>
#include <string>

#include "server/model/basics.hpp"

namespace marienbad::model {

/// A room keeps this many messages that everybody heard, and as many asides.
inline constexpr std::size_t chat_messages_kept = 50;

struct ChatMessage {
    Player speaker;
    std::optional<Seat> seat;
    int aside_in = 0;  ///< The game whose players could not hear it, or 0.
    std::string text;
};

}  // namespace marienbad::model
