#include "server/core/query/queries.hpp"

#include <algorithm>
#include <limits>

#include "protocol/number.hpp"
#include "server/core/query/analysis.hpp"
#include "server/core/refusals.hpp"
#include "server/core/room/lessons.hpp"
#include "server/core/room/views.hpp"

namespace marienbad::core {

protocol::Message look_up(const protocol::request::History& asked, PlayerId player, StoreReader& reader) {
    const auto before =
        asked.after ? protocol::parse_number<std::int64_t>(*asked.after) : std::numeric_limits<std::int64_t>::max();
    if (!before) {
        return refusal::bad_cursor();
    }
    auto games = reader.games_of(player, *before, protocol::page_size + 1);
    protocol::History history;
    if (games.size() > protocol::page_size) {
        games.pop_back();
        history.next = std::to_string(games.back().serial);
    }
    for (const auto& [serial, room, finished] : games) {
        history.games.push_back({.room = room.code.str(),
                                 .game = room.game,
                                 .seat = view::seat(room.seat_of(player).value_or(Seat::first)),
                                 .players = view::players(room),
                                 .result = view::result(room.result.value_or(Result{})),
                                 .rated = room.rated,
                                 .finished_at_ms = std::chrono::floor<Millis>(finished).time_since_epoch().count()});
    }
    return history;
}

protocol::Message look_up(const protocol::request::Analysis& asked, PlayerId /*player*/, StoreReader& reader) {
    const auto code = RoomCode::parse(asked.room);
    if (const auto past = code ? reader.game(*code, asked.game) : std::nullopt) {
        return analyse(past->room);
    }
    return protocol::Error{protocol::ErrorCode::no_such_game,
                           "No finished game has that code and number. Check them, or wait for the game to end."};
}

protocol::Message look_up(const protocol::request::Profile& /*asked*/, PlayerId player, StoreReader& reader) {
    const auto record = reader.player(player);
    if (!record) {
        return protocol::Error{protocol::ErrorCode::bad_token,
                               "This identity no longer exists. Connect as a new guest."};
    }
    protocol::Profile profile{.player = view::standing(*record), .wins = record->wins, .losses = record->losses};
    for (const Room& room : reader.seats_of(player, protocol::page_size)) {
        if (room.status != Status::finished || room.match_continues()) {
            profile.unfinished.push_back(view::summary(room));
        }
    }
    return profile;
}

protocol::Message look_up(const protocol::request::Leaderboard& /*asked*/, PlayerId /*player*/, StoreReader& reader) {
    protocol::Leaderboard leaderboard;
    for (const PlayerStats& record : reader.leaders(protocol::page_size)) {
        leaderboard.players.push_back(view::standing(record));
    }
    return leaderboard;
}

protocol::Message look_up(const protocol::request::Lessons& /*asked*/, PlayerId player, StoreReader& reader) {
    const auto passed = reader.lessons_passed(player);
    protocol::Lessons reply;
    for (const Lesson& lesson : lessons()) {
        reply.lessons.push_back({.id = std::string(lesson.id),
                                 .title = std::string(lesson.title),
                                 .text = std::string(lesson.text),
                                 .rows = lesson.board.to_vector(),
                                 .optional = lesson.optional,
                                 .done = std::ranges::count(passed, lesson.id) > 0});
    }
    return reply;
}

}  // namespace marienbad::core
