#include "server/store/news.hpp"

namespace marienbad::store {

std::vector<row::News> news_for(Database& database, PlayerId id, std::size_t most) {
    constexpr std::string_view sql = R"(SELECT news.* FROM news WHERE player = $1
        AND (kind <> $2 OR EXISTS (SELECT 1 FROM rooms WHERE code = room AND (seat0 = $1 OR seat1 = $1)))
        ORDER BY made DESC, room, kind LIMIT $3)";
    return select<row::News>(database, sql, id, row::News::Kind::chat, most);
}

void add_news(Database& database, row::News news) {
    if (news.kind == row::News::Kind::chat) {
        if (database.number("SELECT 1 FROM blocks WHERE player = $1 AND whom = $2", news.player, news.source) == 0) {
            insert(database, news, R"( ON CONFLICT (player, room, kind)
                DO UPDATE SET number = news.number + 1, made = excluded.made, source = excluded.source)");
        }
        return;
    }
    if (news.kind == row::News::Kind::declined) {
        constexpr std::string_view last_said = R"(SELECT text FROM chat WHERE room = $1 AND player = $2
            ORDER BY serial DESC LIMIT 1)";
        news.text = first_of(select<std::string>(database, last_said, news.room, news.source)).value_or("");
    }
    insert(database, news, layout_of<row::News>()->replace);
}

void mark_seen(Database& database, PlayerId id, RoomCode room, int last_game) {
    database.run("DELETE FROM news WHERE player = $1 AND room = $2 AND kind <> $3 AND number <= $4", id, room,
                 row::News::Kind::chat, last_game);
}

void mark_chat_read(Database& database, PlayerId id, RoomCode room) {
    database.run("DELETE FROM news WHERE player = $1 AND room = $2 AND kind = $3", id, room, row::News::Kind::chat);
}

void prune_news(Database& database, WallTime before) {
    database.run("DELETE FROM news WHERE made < $1", before);
}

}  // namespace marienbad::store
