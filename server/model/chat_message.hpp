#pragma once

#include <optional>
#include <string>

#include "server/model/basics.hpp"

namespace marienbad::model {

/// A room keeps this many ordinary chat messages, and as many asides (spectators' messages during a game).
inline constexpr std::size_t chat_messages_kept = 50;

struct ChatMessage {
    Player speaker;
    std::optional<Seat> seat;
    int aside_in = 0;  ///< For an aside, the number of the game whose players could not see it. Otherwise 0.
    std::string text;
};

}  // namespace marienbad::model
