#pragma once

#include "server/model/chat_message.hpp"
#include "server/store/tables.hpp"

namespace marienbad::store {

/// The chat messages of an open room, oldest first.
[[nodiscard]] std::vector<ChatMessage> chat_of(Database& database, RoomCode room);
/// The chat of a room that is open or has just closed, oldest first. Returns nothing unless `player` has spoken there,
/// has played there, or hosts the room.
[[nodiscard]] std::optional<std::vector<ChatMessage>> chat_involving(Database& database, RoomCode room,
                                                                     PlayerId player);
/// Adds a message, and deletes the oldest beyond `chat_messages_kept`. Asides are counted separately.
void add_chat(Database& database, RoomCode room, const ChatMessage& message);

}  // namespace marienbad::store
