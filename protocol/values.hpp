#pragma once

// The values that requests, replies and events are made of. Seats and rows count from 0.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/fields.hpp"

namespace marienbad::protocol {

inline constexpr int version = 1;
inline constexpr std::uint16_t default_port = 1357;
inline constexpr std::size_t max_request_bytes = std::size_t{16} * 1024;
inline constexpr std::size_t page_size = 100;
inline constexpr Line name_line{32};
inline constexpr Line chat_line{300};
inline constexpr Between seat_range{0, 1, false};

enum class LastItem : std::uint8_t { loses, wins };
constexpr auto names_of(LastItem /*tag*/) {
    return std::array{"loses", "wins"};
}

enum class BotLevel : std::uint8_t { easy, medium, hard, perfect };
constexpr auto names_of(BotLevel /*tag*/) {
    return std::array{"easy", "medium", "hard", "perfect"};
}

enum class Status : std::uint8_t { waiting, playing, finished };
constexpr auto names_of(Status /*tag*/) {
    return std::array{"waiting", "playing", "finished"};
}

enum class EndReason : std::uint8_t { last_item, resigned, timeout, abandoned, aborted };
constexpr auto names_of(EndReason /*tag*/) {
    return std::array{"last_item", "resigned", "timeout", "abandoned", "aborted"};
}

enum class CloseReason : std::uint8_t { idle, host_left, removed };
constexpr auto names_of(CloseReason /*tag*/) {
    return std::array{"idle", "host_left", "removed"};
}

enum class MatchStatus : std::uint8_t { playing, finished, called_off };
constexpr auto names_of(MatchStatus /*tag*/) {
    return std::array{"playing", "finished", "called_off"};
}

enum class NoticeKind : std::uint8_t { started };
constexpr auto names_of(NoticeKind /*tag*/) {
    return std::array{"started"};
}

/// The seat that starts: 0, 1, or "random" on the wire when it has no value.
struct First {
    std::optional<int> seat;
};

struct Rules {
    std::vector<int> rows{1, 3, 5, 7};
    LastItem last = LastItem::loses;
    std::optional<int> max_take;

    static void fields(auto& m, auto& field) {
        field("rows", m.rows, Defaulted{}, Count{1, 12}, Between{1, 99});
        field("last", m.last, Defaulted{});
        field("max_take", m.max_take, Between{1, 99});
    }
};

struct TimeControl {
    std::int64_t initial_ms = 0;
    std::int64_t increment_ms = 0;

    static void fields(auto& m, auto& field) {
        field("initial_ms", m.initial_ms, Between{1'000, 10'800'000});
        field("increment_ms", m.increment_ms, Defaulted{}, Between{0, 180'000});
    }
};

struct Clock {
    std::int64_t initial_ms = 0;
    std::int64_t increment_ms = 0;
    std::array<std::int64_t, 2> remaining_ms{};
    std::int64_t paused_ms = 0;  ///< How long the mover's clock still stands, after a restart.

    static void fields(auto& m, auto& field) {
        constexpr Between duration{0, 1'000'000'000};
        field("initial_ms", m.initial_ms, duration);
        field("increment_ms", m.increment_ms, duration);
        field("remaining_ms", m.remaining_ms, duration);
        field("paused_ms", m.paused_ms, Sparse{}, duration);
    }
};

struct Person {
    std::string id;
    std::string name;

    static void fields(auto& m, auto& field) {
        field("id", m.id);
        field("name", m.name);
    }
};

struct Player {
    std::string id;
    std::string name;
    std::optional<BotLevel> bot;

    static void fields(auto& m, auto& field) {
        field("id", m.id);
        field("name", m.name);
        field("bot", m.bot);
    }
};

using Players = std::array<std::optional<Player>, 2>;

struct Take {
    int row = 0;
    int take = 0;
    bool operator==(const Take&) const = default;

    static void fields(auto& m, auto& field) {
        field("row", m.row, Between{0, 11});
        field("take", m.take, Between{1, 99});
    }
};

struct PlayedMove {
    int seat = 0;
    int row = 0;
    int take = 0;
    bool operator==(const PlayedMove&) const = default;

    static void fields(auto& m, auto& field) {
        field("seat", m.seat, seat_range);
        Take::fields(m, field);
    }
};

struct AnalysedMove {
    int seat = 0;
    int row = 0;
    int take = 0;
    bool mistake = false;        ///< It turned a won position into a lost one.
    int favoured = 0;            ///< The seat that can force a win after it.
    std::optional<Take> better;  ///< For a mistake, a move that would have won.

    static void fields(auto& m, auto& field) {
        PlayedMove::fields(m, field);
        field("mistake", m.mistake);
        field("favoured", m.favoured, seat_range);
        field("better", m.better);
    }
};

struct Result {
    std::optional<int> winner;
    EndReason reason = EndReason::aborted;
    bool operator==(const Result&) const = default;

    static void fields(auto& m, auto& field) {
        field("winner", m.winner, seat_range);
        field("reason", m.reason);
    }
};

/// How a match stands. While it is `playing`, the end of a game is followed by the next.
struct MatchState {
    MatchStatus status = MatchStatus::playing;
    std::optional<int> winner;

    static void fields(auto& m, auto& field) {
        field("status", m.status);
        field("winner", m.winner, seat_range);
    }
};

struct RatingChange {
    double before = 0;
    double after = 0;

    static void fields(auto& m, auto& field) {
        field("before", m.before);
        field("after", m.after);
    }
};

struct MatchResult {
    std::optional<int> winner;
    std::array<int, 2> score{};
    std::array<std::optional<RatingChange>, 2> ratings{};  ///< Empty for a player who has been deleted.

    static void fields(auto& m, auto& field) {
        field("winner", m.winner, seat_range);
        field("score", m.score);
        field("ratings", m.ratings);
    }
};

struct RoomSummary {
    std::string room;
    Status status = Status::waiting;
    Players players;
    int spectators = 0;
    Rules rules;
    std::string cursor;  ///< As `after`, continues the list below this room.

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("status", m.status);
        field("players", m.players);
        field("spectators", m.spectators);
        field("rules", m.rules);
        field("cursor", m.cursor, Sparse{});
    }
};

/// A room of one's own, with enough to tell it from the others.
struct OwnRoom : RoomSummary {
    std::vector<int> rows;
    std::optional<int> turn;
    std::int64_t created_at_ms = 0;

    static void fields(auto& m, auto& field) {
        RoomSummary::fields(m, field);
        field("rows", m.rows, Defaulted{}, Between{0, 99});
        field("turn", m.turn, seat_range);
        field("created_at_ms", m.created_at_ms, Defaulted{});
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

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("game", m.game);
        field("seat", m.seat, seat_range);
        field("players", m.players);
        field("result", m.result);
        field("rated", m.rated);
        field("finished_at_ms", m.finished_at_ms);
        field("match", m.match, Sparse{});
    }
};

struct Standing {
    std::string id;
    std::string name;
    double rating = 0;
    double deviation = 0;
    int matches = 0;

    static void fields(auto& m, auto& field) {
        Person::fields(m, field);
        field("rating", m.rating);
        field("deviation", m.deviation);
        field("matches", m.matches);
    }
};

struct Lesson {
    std::string id;
    std::string title;
    std::string text;
    std::vector<int> rows;
    bool optional = false;
    bool done = false;

    static void fields(auto& m, auto& field) {
        field("id", m.id);
        field("title", m.title);
        field("text", m.text);
        field("rows", m.rows);
        field("optional", m.optional);
        field("done", m.done);
    }
};

}  // namespace marienbad::protocol
