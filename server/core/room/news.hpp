#pragma once

// Works out what to keep for the players who were not there when something happened in a room.

#include <vector>

#include "server/core/ports/context.hpp"
#include "server/model/chat_message.hpp"

namespace marienbad::core::news {

using List = std::vector<row::News>;

/// `actor` is the player whose request made the change. It is empty if a deadline did.
[[nodiscard]] List of_change(const LiveRoom& live, const Room& next, std::optional<PlayerId> actor, WallTime now);
[[nodiscard]] List of_closing(const Room& room, protocol::CloseReason reason, WallTime now);
[[nodiscard]] List of_chat(const LiveRoom& live, const ChatMessage& message, WallTime now);

/// Adds the news to a commit. Call `deliver` once that is stored.
void add_to(Records& records, const List& list);
void deliver(Context& context, const List& list);
/// Stores and delivers news that has turned out to be needed only after the commit of its cause.
void keep_late(Context& context, row::News news);

}  // namespace marienbad::core::news
