#pragma once

#include "protocol/values.hpp"

namespace marienbad::protocol {

struct RatingChange {
    double before = 0;
    double after = 0;

    static void fields(auto& m, auto& field) {
        field("before", m.before);
        field("after", m.after);
    }
};

/// Why a match that was meant to be rated did not change any rating.
enum class Unrated : std::uint8_t { same_opponent, program };
constexpr auto names_of(Unrated /*tag*/) {
    return std::array{"same_opponent", "program"};
}

struct MatchResult {
    std::optional<int> winner;
    std::array<int, 2> score{};
    std::array<std::optional<RatingChange>, 2> ratings{};  ///< Empty for a player who has been deleted.
    std::optional<Unrated> unrated{};

    static void fields(auto& m, auto& field) {
        field("winner", m.winner, seat_range);
        field("score", m.score);
        field("ratings", m.ratings);
        field("unrated", m.unrated, Sparse{});
    }
};

struct RoomSummary {
    std::string room;
    Status status = Status::waiting;
    Players players;
    int spectators = 0;
    Rules rules;
    std::string cursor;  ///< Send this as `after` to continue the list below this room.
    std::optional<TimeControl> clock;
    int days_per_move = 0;
    int first_to = 0;
    std::array<int, 2> score{};
    std::string title;
    std::string host_id;
    bool rated = false;
    bool table = false;  ///< Whether this is a bot's table, which has a waiting list.
    int line = 0;
    std::vector<int> rows;  ///< The current board, in the lists that show it.
    std::string at_table;   ///< For a side game, the code of its table.

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("status", m.status);
        field("players", m.players);
        field("spectators", m.spectators);
        field("rules", m.rules);
        field("cursor", m.cursor, Sparse{});
        field("clock", m.clock, Sparse{});
        field("days_per_move", m.days_per_move, Sparse{});
        field("first_to", m.first_to, Sparse{});
        field("score", m.score, Defaulted{});
        field("title", m.title, Sparse{});
        field("host_id", m.host_id, Sparse{});
        field("rated", m.rated, Sparse{});
        field("table", m.table, Sparse{});
        field("line", m.line, Sparse{});
        field("rows", m.rows, Sparse{}, Between{0, 99});
        field("at_table", m.at_table, Sparse{});
    }
};

/// A room in a player's own list of games, with the details that help them tell their rooms apart.
struct OwnRoom : RoomSummary {
    std::optional<int> turn;
    std::int64_t created_at_ms = 0;
    bool your_turn = false;
    bool host = false;
    std::int64_t due_at_ms = 0;  ///< When a game by days is next due, since the Unix epoch.
    std::string lesson;

    static void fields(auto& m, auto& field) {
        RoomSummary::fields(m, field);
        field("turn", m.turn, seat_range);
        field("created_at_ms", m.created_at_ms, Defaulted{});
        field("your_turn", m.your_turn, Defaulted{});
        field("host", m.host, Defaulted{});
        field("due_at_ms", m.due_at_ms, Sparse{});
        field("lesson", m.lesson, Sparse{});
    }
};

struct GameSummary {
    std::string room;
    int game = 0;
    int seat = 0;
    Players players;
    Result result;
    bool rated = false;
    std::int64_t finished_at_ms = 0;  ///< Since the Unix epoch.
    std::optional<MatchResult> match;
    std::string tournament;
    std::string lesson{};

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("game", m.game);
        field("seat", m.seat, seat_range);
        field("players", m.players);
        field("result", m.result);
        field("rated", m.rated);
        field("finished_at_ms", m.finished_at_ms);
        field("match", m.match, Sparse{});
        field("tournament", m.tournament, Sparse{});
        field("lesson", m.lesson, Sparse{});
    }
};

struct RatedPlayer {
    std::string id;
    std::string name;
    double rating = 0;
    double deviation = 0;
    int matches = 0;
    bool program = false;

    static void fields(auto& m, auto& field) {
        Person::fields(m, field);
        field("rating", m.rating);
        field("deviation", m.deviation);
        field("matches", m.matches);
    }
};

/// The games that one player has won and lost against another.
struct Rivalry {
    int wins = 0;
    int losses = 0;

    static void fields(auto& m, auto& field) {
        field("wins", m.wins);
        field("losses", m.losses);
    }
};

struct Visitor : Person {
    std::optional<int> seat;
    int position = 0;  ///< The place on the waiting list, counting from 1, or 0 if not on it.

    static void fields(auto& m, auto& field) {
        Person::fields(m, field);
        field("seat", m.seat, seat_range);
        field("position", m.position, Sparse{});
    }
};

enum class SanctionKind : std::uint8_t { mute, rename, ban };
constexpr auto names_of(SanctionKind /*tag*/) {
    return std::array{"mute", "rename", "ban"};
}

struct SanctionInForce {
    SanctionKind kind = SanctionKind::mute;
    std::string reason;
    std::int64_t until_ms = 0;  ///< Since the Unix epoch, or 0 if it lasts until a pardon.

    static void fields(auto& m, auto& field) {
        field("kind", m.kind);
        field("reason", m.reason);
        field("until_ms", m.until_ms, Sparse{});
    }
};

struct Lesson {
    std::string id;
    std::string title;
    std::string text;  ///< The question that the lesson poses.
    std::vector<int> rows;
    bool optional = false;
    bool done = false;
    std::string answer{};

    static void fields(auto& m, auto& field) {
        field("id", m.id);
        field("title", m.title);
        field("text", m.text);
        field("rows", m.rows);
        field("optional", m.optional);
        field("done", m.done);
        field("answer", m.answer, Sparse{});
    }
};

}  // namespace marienbad::protocol
