#include "server/store/chat.hpp"

#include "server/store/players.hpp"

namespace marienbad::store {
namespace {

std::vector<ChatMessage> select_chat(Database& database, std::string_view sql, RoomCode room) {
    std::vector<ChatMessage> messages;
    for (const auto& [chat, speaker] : select<row::Chat, row::Player>(database, sql, room)) {
        messages.push_back({player_from(speaker), chat.seat, chat.aside_in, chat.text});
    }
    return messages;
}

}  // namespace

std::vector<ChatMessage> chat_of(Database& database, RoomCode room) {
    return select_chat(database,
                       "SELECT chat.*, players.* FROM chat JOIN players ON id = player WHERE room = $1 ORDER BY serial",
                       room);
}

std::optional<std::vector<ChatMessage>> chat_involving(Database& database, RoomCode room, PlayerId player) {
    // One statement reads both tables, so that a room which closes at this moment is found in one of them.
    static_assert(2 * chat_messages_kept == 100);
    constexpr std::string_view latest = R"(SELECT latest.*, players.* FROM (
        SELECT 1 AS is_open, serial, room, player, seat, aside_in, text FROM chat WHERE room = $1 UNION ALL
        SELECT 0, serial, room, player, seat, aside_in, text FROM closed_chat WHERE room = $1
        ORDER BY 1 DESC, 2 DESC LIMIT 100) latest JOIN players ON id = player ORDER BY is_open, serial)";
    // A standing table may have had millions of games, so only its latest are searched.
    constexpr std::string_view took_part = R"(SELECT 1
        WHERE EXISTS (SELECT 1 FROM rooms WHERE code = $1 AND $2 IN (seat0, seat1, host))
           OR EXISTS (SELECT 1 FROM games WHERE code = $1 AND $2 IN (seat0, seat1)
               AND game > (SELECT max(game) - 1000 FROM games WHERE code = $1)))";
    auto messages = select_chat(database, latest, room);
    const bool spoke =
        std::ranges::any_of(messages, [&](const ChatMessage& each) { return each.speaker.id == player; });
    return spoke || database.number(took_part, room, player) != 0 ? std::optional{std::move(messages)} : std::nullopt;
}

void add_chat(Database& database, RoomCode room, const ChatMessage& message) {
    // Nothing is added if the speaker has been deleted since sending the message.
    database.run(
        "INSERT INTO chat (room, player, seat, aside_in, text) SELECT $1, id, $3, $4, $5 FROM players WHERE id = $2",
        room, message.speaker.id, message.seat, message.aside_in, message.text);
    database.run(R"(DELETE FROM chat WHERE serial IN (SELECT serial FROM chat
        WHERE room = $1 AND (aside_in = 0) = (CAST($2 AS BIGINT) = 0) ORDER BY serial DESC LIMIT $3 OFFSET $3))",
                 room, message.aside_in, chat_messages_kept);
}

}  // namespace marienbad::store
