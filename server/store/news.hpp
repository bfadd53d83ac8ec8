#pragma once

// What happened while a player was away: the part of an inbox that cannot be derived from the open rooms.

#include <vector>

#include "server/store/tables.hpp"

namespace marienbad::store {

/// The newest first. Unread chat is left out unless the player still has a seat in its room.
[[nodiscard]] std::vector<row::News> news_for(Database& database, PlayerId id, std::size_t most);

/// Replaces the player's earlier news of that kind from that room, except that chat messages add up. Call this before
/// a declined challenge's room is closed, because the news quotes its chat.
void add_news(Database& database, row::News news);
/// Deletes the room's news except for its chat, and except for a result that is later than `last_game`.
void mark_seen(Database& database, PlayerId id, RoomCode room, int last_game);
void mark_chat_read(Database& database, PlayerId id, RoomCode room);
void prune_news(Database& database, WallTime before);

}  // namespace marienbad::store
