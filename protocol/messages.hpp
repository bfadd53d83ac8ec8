#pragma once

// What a server sends: replies, then events. protocol/README.md gives the meaning of each.

#include <array>
#include <string_view>
#include <variant>

#include "protocol/error.hpp"
#include "protocol/values.hpp"

namespace marienbad::protocol {

struct Ok {
    static constexpr std::string_view type = "ok";
    static void fields(auto& /*m*/, auto& /*field*/) {}
};

struct Pong {
    static constexpr std::string_view type = "pong";
    static void fields(auto& /*m*/, auto& /*field*/) {}
};

struct Welcome {
    static constexpr std::string_view type = "welcome";
    int protocol = version;
    Person player;
    std::string token;
    std::vector<std::string> rooms;
    std::string public_url;  ///< What links should start with, if the operator has said.
    std::string lan_url;     ///< For a client on the server's own machine: how neighbours reach it.

    static void fields(auto& m, auto& field) {
        field("protocol", m.protocol);
        field("player", m.player);
        field("token", m.token);
        field("rooms", m.rooms);
        field("public_url", m.public_url, Sparse{});
        field("lan_url", m.lan_url, Sparse{});
    }
};

struct Rooms {
    static constexpr std::string_view type = "rooms";
    std::vector<RoomSummary> rooms;
    std::optional<std::string> next;

    static void fields(auto& m, auto& field) {
        field("rooms", m.rooms);
        field("next", m.next);
    }
};

struct Joined {
    static constexpr std::string_view type = "joined";
    std::string room;
    std::optional<int> seat;
    std::vector<PlayedMove> moves;
    bool host = false;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("seat", m.seat, seat_range);
        field("moves", m.moves);
        field("host", m.host, Sparse{});
    }
};

struct Advice {
    static constexpr std::string_view type = "hint";
    std::string room;
    bool winning = false;
    std::optional<std::vector<int>> leave;
    std::optional<Take> move;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("winning", m.winning);
        field("leave", m.leave, Sparse{});
        field("move", m.move, Sparse{});
    }
};

struct History {
    static constexpr std::string_view type = "history";
    std::vector<GameSummary> games;
    std::optional<std::string> next;

    static void fields(auto& m, auto& field) {
        field("games", m.games);
        field("next", m.next);
    }
};

struct Analysis {
    static constexpr std::string_view type = "analysis";
    std::string room;
    int game = 0;
    Rules rules;
    Players players;
    Result result;
    std::vector<AnalysedMove> moves;
    std::optional<MatchResult> match;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("game", m.game);
        field("rules", m.rules);
        field("players", m.players);
        field("result", m.result);
        field("moves", m.moves);
        field("match", m.match, Sparse{});
    }
};

struct Profile {
    static constexpr std::string_view type = "profile";
    Standing player;
    int wins = 0;
    int losses = 0;
    std::vector<OwnRoom> unfinished;
    std::vector<OwnRoom> hosting;  ///< Those that the player hosts and has no seat in.
    int matches_to_list = 0;       ///< At most this many more rated matches put them on the leaderboard.

    static void fields(auto& m, auto& field) {
        field("player", m.player);
        field("wins", m.wins);
        field("losses", m.losses);
        field("unfinished", m.unfinished);
        field("hosting", m.hosting, Defaulted{});
        field("matches_to_list", m.matches_to_list, Defaulted{});
    }
};

struct Leaderboard {
    static constexpr std::string_view type = "leaderboard";
    std::vector<Standing> players;

    static void fields(auto& m, auto& field) { field("players", m.players); }
};

struct Lessons {
    static constexpr std::string_view type = "lessons";
    std::vector<Lesson> lessons;

    static void fields(auto& m, auto& field) { field("lessons", m.lessons); }
};

struct LinkCode {
    static constexpr std::string_view type = "link";
    std::string code;
    std::int64_t expires_in_ms = 0;

    static void fields(auto& m, auto& field) {
        field("code", m.code);
        field("expires_in_ms", m.expires_in_ms);
    }
};

/// A room, whole, as it is on disk.
struct State {
    static constexpr std::string_view type = "state";
    std::string room;
    std::int64_t version = 0;
    Status status = Status::waiting;
    Rules rules;
    Players players;
    int game = 1;
    int ply = 0;
    std::vector<int> rows;
    std::optional<int> turn;
    std::optional<PlayedMove> last_move;
    std::optional<Clock> clock;
    std::array<int, 2> score{};
    std::optional<Result> result;
    std::array<bool, 2> rematch{};
    bool rated = false;
    std::string lesson;
    std::optional<MatchState> match;
    bool can_rematch = false;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("version", m.version);
        field("status", m.status);
        field("rules", m.rules);
        field("players", m.players);
        field("game", m.game);
        field("ply", m.ply);
        field("rows", m.rows, Count{1, 12}, Between{0, 99});
        field("turn", m.turn, seat_range);
        field("last_move", m.last_move);
        field("clock", m.clock);
        field("score", m.score);
        field("result", m.result);
        field("rematch", m.rematch);
        field("rated", m.rated, Sparse{});
        field("lesson", m.lesson, Sparse{});
        field("match", m.match, Sparse{});
        field("can_rematch", m.can_rematch, Sparse{});
    }
};

struct Presence {
    static constexpr std::string_view type = "presence";
    std::string room;
    std::array<bool, 2> online{};
    int spectators = 0;
    std::optional<std::array<std::optional<std::int64_t>, 2>>
        claim_in_ms;  ///< For each seat that is away, how long until it can be claimed against.

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("online", m.online);
        field("spectators", m.spectators);
        field("claim_in_ms", m.claim_in_ms, Sparse{}, Between{0, 1'000'000'000});
    }
};

/// The clock runs again after a pause, with no other change.
struct ClockResumed {
    static constexpr std::string_view type = "clock";
    std::string room;
    Clock clock;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("clock", m.clock);
    }
};

struct Chat {
    static constexpr std::string_view type = "chat";
    std::string room;
    Person from;
    std::string text;
    std::optional<int> seat;  ///< The speaker's.

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("from", m.from);
        field("text", m.text);
        field("seat", m.seat, seat_range);
    }
};

struct Closed {
    static constexpr std::string_view type = "closed";
    std::string room;
    CloseReason reason = CloseReason::idle;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("reason", m.reason);
    }
};

/// For a player, whatever rooms their connections are in.
struct Notice {
    static constexpr std::string_view type = "notice";
    NoticeKind kind = NoticeKind::started;
    std::string room;
    std::optional<Person> from;

    static void fields(auto& m, auto& field) {
        field("kind", m.kind);
        field("room", m.room, Sparse{});
        field("from", m.from, Sparse{});
    }
};

using Message = std::variant<Ok, Pong, Error, Welcome, Rooms, Joined, Advice, History, Analysis, Profile, Leaderboard,
                             Lessons, LinkCode, State, Presence, ClockResumed, Chat, Closed, Notice>;

}  // namespace marienbad::protocol
