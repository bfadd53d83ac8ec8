#pragma once

#include <array>
#include <string_view>

#include "protocol/summaries.hpp"

namespace marienbad::protocol {

/// A complete snapshot of a room. It is sent only once that version of the room is on disk.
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
    bool can_take_back = false;  ///< Whether the room allows take-backs at the moment.
    std::optional<std::array<bool, 2>> takeback;
    int undone = 0;
    int first_to = 0;
    std::optional<int> series_winner;
    bool series_goes_on = false;  ///< The game is over, and the next game of the series starts automatically.
    int days_per_move = 0;
    std::optional<std::int64_t> due_in_ms;
    std::string opponent;  ///< The id of the player who is challenged, if any.
    std::string title;
    bool standing = false;
    bool chat_off = false;
    std::optional<TableRecord> table;
    std::string tournament;
    std::optional<Deadline> deadline;  ///< For the move that is due.
    std::optional<MissedDeadline> missed;
    std::string at_table;  ///< For a side game, the code of its table.
    std::string daily;     ///< For the board of the day, its date.
    /// The game has had a hint or a take-back, so it does not count for a table's record or a daily streak.
    bool assisted = false;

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
        field("can_take_back", m.can_take_back, Sparse{});
        field("takeback", m.takeback, Sparse{});
        field("undone", m.undone, Sparse{});
        field("first_to", m.first_to, Sparse{});
        field("series_winner", m.series_winner, Sparse{}, seat_range);
        field("series_goes_on", m.series_goes_on, Sparse{});
        field("days_per_move", m.days_per_move, Sparse{});
        field("due_in_ms", m.due_in_ms, Sparse{}, Between{0, 2'000'000'000});
        field("opponent", m.opponent, Sparse{});
        field("title", m.title, Sparse{});
        field("standing", m.standing, Sparse{});
        field("chat_off", m.chat_off, Sparse{});
        field("table", m.table, Sparse{});
        field("tournament", m.tournament, Sparse{});
        field("deadline", m.deadline, Sparse{});
        field("missed", m.missed, Sparse{});
        field("at_table", m.at_table, Sparse{});
        field("daily", m.daily, Sparse{});
        field("assisted", m.assisted, Sparse{});
    }
};

struct Presence {
    static constexpr std::string_view type = "presence";
    std::string room;
    std::array<bool, 2> online{};
    int spectators = 0;
    /// For each player who is away, the time until their opponent may claim the win.
    std::optional<std::array<std::optional<std::int64_t>, 2>> claim_in_ms;
    /// The round-trip time of each player whose lag is high.
    std::optional<std::array<std::optional<std::int64_t>, 2>> lag_ms;
    int line = 0;
    std::optional<std::array<bool, 2>> left;          ///< Which players are away because they sent `leave`.
    std::optional<std::array<bool, 2>> claim_aborts;  ///< Absent players against whom a claim only aborts the game.
    std::int64_t slow_chat_ms = 0;     ///< In a crowded room, the time between one person's chat messages.
    std::optional<Deadline> deadline;  ///< For a player who is away.

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("online", m.online);
        field("spectators", m.spectators);
        field("claim_in_ms", m.claim_in_ms, Sparse{}, Between{0, 1'000'000'000});
        field("lag_ms", m.lag_ms, Sparse{}, Between{0, 1'000'000});
        field("line", m.line, Defaulted{});
        field("left", m.left, Sparse{});
        field("claim_aborts", m.claim_aborts, Sparse{});
        field("slow_chat_ms", m.slow_chat_ms, Sparse{}, Between{0, 1'000'000'000});
        field("deadline", m.deadline, Sparse{});
    }
};

/// Sent when a paused clock starts to run again, and nothing else has changed.
struct ClockResumed {
    static constexpr std::string_view type = "clock";
    std::string room;
    Clock clock;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("clock", m.clock);
    }
};

struct Chat : ChatEntry {
    static constexpr std::string_view type = "chat";
    std::string room;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        ChatEntry::fields(m, field);
    }
};

/// The chat messages that spectators sent during a game. The players receive them once the game is over.
struct Asides {
    static constexpr std::string_view type = "asides";
    std::string room;
    std::vector<ChatEntry> chat;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("chat", m.chat);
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

/// A notification that is sent to a player's connections, whichever rooms they are in.
struct Notice {
    static constexpr std::string_view type = "notice";
    NoticeKind kind = NoticeKind::started;
    std::string room;
    std::optional<Person> from;
    std::string tournament;
    std::string text;
    std::optional<SanctionInForce> sanction;  ///< Absent from the notice of a pardon.
    std::int64_t at_ms = 0;                   ///< When an announcement was made, since the Unix epoch.

    static void fields(auto& m, auto& field) {
        field("kind", m.kind);
        field("room", m.room, Sparse{});
        field("from", m.from, Sparse{});
        field("tournament", m.tournament, Sparse{});
        field("text", m.text, Sparse{});
        field("sanction", m.sanction, Sparse{});
        field("at_ms", m.at_ms, Sparse{});
    }
};

/// Sent just before the connection is closed, so that the client can tell a deletion from being signed out.
struct IdentityDeleted {
    static constexpr std::string_view type = "identity_deleted";
    static void fields(auto& /*m*/, auto& /*field*/) {}
};

/// The best public game in progress. It is sent to clients that follow the lobby feed or the tv.
struct Featured {
    static constexpr std::string_view type = "featured";
    std::optional<RoomSummary> game;

    static void fields(auto& m, auto& field) { field("game", m.game); }
};

/// One position of the game that the tv shows while nothing is live: a finished public game, or a game of two bots.
struct Replay {
    static constexpr std::string_view type = "replay";
    std::string room;  ///< Empty for two bots, whose game is not stored. `game` and `finished_at_ms` are then 0.
    int game = 0;
    std::int64_t finished_at_ms = 0;
    Rules rules;
    Players players;
    int ply = 0;
    std::vector<int> rows;
    std::optional<PlayedMove> last_move;
    std::optional<Result> result;  ///< Set in the last position.

    static void fields(auto& m, auto& field) {
        field("room", m.room, Sparse{});
        field("game", m.game, Sparse{});
        field("finished_at_ms", m.finished_at_ms, Sparse{});
        field("rules", m.rules);
        field("players", m.players);
        field("ply", m.ply);
        field("rows", m.rows, Count{1, 12}, Between{0, 99});
        field("last_move", m.last_move);
        field("result", m.result);
    }
};

}  // namespace marienbad::protocol
