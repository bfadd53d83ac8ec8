#pragma once

#include "protocol/requests/shapes.hpp"

namespace marienbad::protocol::request {

struct Create {
    static constexpr std::string_view type = "create";
    static constexpr Traits traits{.to = Destination::new_room, .repeatable = false, .enters = true};
    using Reply = Joined;
    Rules rules;
    bool is_public = false;
    std::optional<BotLevel> bot;
    First first;
    std::optional<TimeControl> clock;
    bool play = true;
    std::optional<int> first_to;
    std::optional<int> days_per_move;
    std::optional<std::string> opponent;
    std::optional<std::string> title;
    bool standing = false;
    bool random_board = false;
    std::optional<std::string> table;  ///< In place of the other options: a side game at this standing table.
    bool daily = false;                ///< In place of the other options: the board of the day.

    static void fields(auto& m, auto& field) {
        field("rules", m.rules, Defaulted{});
        field("public", m.is_public, Defaulted{});
        field("bot", m.bot);
        field("first", m.first, Defaulted{});
        field("clock", m.clock);
        field("play", m.play, Defaulted{});
        field("first_to", m.first_to, Sparse{}, Between{1, 99});
        field("days_per_move", m.days_per_move, Sparse{}, Between{1, 14});
        field("opponent", m.opponent, Sparse{});
        field("title", m.title, Sparse{}, title_text);
        field("standing", m.standing, Sparse{});
        field("random_board", m.random_board, Sparse{});
        field("table", m.table, Sparse{});
        field("daily", m.daily, Sparse{});
    }
};

struct Join : InRoom {
    static constexpr std::string_view type = "join";
    static constexpr Traits traits{.to = Destination::room, .enters = true};
    using Reply = Joined;
};

struct Watch : InRoom {
    static constexpr std::string_view type = "watch";
    static constexpr Traits traits{.to = Destination::room, .enters = true, .only_reads = true, .for_anyone = true};
    using Reply = Joined;
    bool away = false;  ///< Receive the room's events while showing another screen, without counting as present.

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("away", m.away, Sparse{});
    }
};

struct Leave : InRoom {
    static constexpr std::string_view type = "leave";
    static constexpr Traits traits{.to = Destination::room, .for_anyone = true};
    using Reply = Ok;
};

/// With `game` and `ply`, a move is safe to resend. `row` and `take` have no range here: the rules check them later.
struct Move {
    static constexpr std::string_view type = "move";
    static constexpr Traits traits{.to = Destination::room, .players_only = true, .is_move = true};
    using Reply = Ok;
    std::string room;
    std::int64_t row = 0;
    std::int64_t take = 0;
    std::optional<std::int64_t> game;
    std::optional<std::int64_t> ply;
    std::int64_t undone = 0;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("row", m.row);
        field("take", m.take);
        field("game", m.game, Sparse{});
        field("ply", m.ply, Sparse{});
        field("undone", m.undone, Sparse{});
    }
};

struct Resign : InRoom {
    static constexpr std::string_view type = "resign";
    static constexpr Traits traits{.to = Destination::room, .repeatable = false, .players_only = true};
    using Reply = Ok;
};

struct Claim : InRoom {
    static constexpr std::string_view type = "claim";
    static constexpr Traits traits{.to = Destination::room, .players_only = true};
    using Reply = Ok;
};

struct Rematch : InRoom {
    static constexpr std::string_view type = "rematch";
    static constexpr Traits traits{.to = Destination::room, .players_only = true};
    using Reply = Ok;
};

/// Asks to undo the sender's last move and any reply to it, or accepts the opponent's request to do so.
struct Takeback : InRoom {
    static constexpr std::string_view type = "takeback";
    static constexpr Traits traits{.to = Destination::room, .repeatable = false, .players_only = true};
    using Reply = Ok;
};

/// Declines a challenge, take-back or rematch, or withdraws the sender's own offer of one.
struct Decline : InRoom {
    static constexpr std::string_view type = "decline";
    static constexpr Traits traits{.to = Destination::room, .repeatable = false, .from_outside = true};
    using Reply = Ok;
};

struct GiveTime : InRoom {
    static constexpr std::string_view type = "give_time";
    static constexpr Traits traits{.to = Destination::room, .repeatable = false, .players_only = true};
    using Reply = Ok;
};

struct Close : InRoom {
    static constexpr std::string_view type = "close";
    static constexpr Traits traits{.to = Destination::room, .from_outside = true, .audited = true};
    using Reply = Ok;
    std::optional<std::string> reason;  ///< For the operator's log.

    static void fields(auto& m, auto& field) {
        InRoom::fields(m, field);
        field("reason", m.reason, Sparse{}, note_text);
    }
};

struct Say {
    static constexpr std::string_view type = "say";
    static constexpr Traits traits{.to = Destination::room, .rate = Allowance::chat, .repeatable = false};
    using Reply = Ok;
    std::string room;
    std::string text;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("text", m.text, chat_text);
    }
};

/// For this connection only, mutes or unmutes either a room's chat or one player in every room.
struct Mute {
    static constexpr std::string_view type = "mute";
    static constexpr Traits traits{.to = Destination::room, .for_anyone = true};
    using Reply = Ok;
    std::string room;
    bool muted = true;
    std::optional<std::string> player;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("muted", m.muted, Defaulted{});
        field("player", m.player, Sparse{});
    }
};

/// Lets the host remove someone from the room permanently.
struct Remove {
    static constexpr std::string_view type = "remove";
    static constexpr Traits traits{.to = Destination::room, .stores = 15};
    using Reply = Ok;
    std::string room;
    std::string player;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("player", m.player);
    }
};

struct Hint : InRoom {
    static constexpr std::string_view type = "hint";
    static constexpr Traits traits{.to = Destination::room, .players_only = true};
    using Reply = Advice;
};

/// Opens a room for a lesson, against the perfect bot.
struct Learn {
    static constexpr std::string_view type = "learn";
    static constexpr Traits traits{.to = Destination::new_room, .repeatable = false, .enters = true};
    using Reply = Joined;
    std::string lesson;

    static void fields(auto& m, auto& field) { field("lesson", m.lesson); }
};

struct JoinWaitingList : InRoom {
    static constexpr std::string_view type = "line";
    static constexpr Traits traits{.to = Destination::room, .stores = 150};
    using Reply = WaitingPosition;
};

struct LeaveWaitingList : InRoom {
    static constexpr std::string_view type = "unline";
    static constexpr Traits traits{.to = Destination::room};
    using Reply = Ok;
};

struct Who {
    static constexpr std::string_view type = "who";
    static constexpr Traits traits{.to = Destination::room, .can_wait = true, .cost = 8, .for_anyone = true};
    using Reply = Visitors;
    std::string room;
    std::optional<std::string> after;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("after", m.after, Sparse{});
    }
};

/// The host turns the room's chat off or on.
struct AllowChat {
    static constexpr std::string_view type = "allow_chat";
    static constexpr Traits traits{.to = Destination::room};
    using Reply = Ok;
    std::string room;
    bool on = true;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("on", m.on, Defaulted{});
    }
};

/// A spectator asks who stands to win.
struct Evaluate : InRoom {
    static constexpr std::string_view type = "evaluate";
    static constexpr Traits traits{.to = Destination::room, .can_wait = true, .cost = 8, .for_anyone = true};
    using Reply = Evaluation;
};

/// Asks for a standing table's side games, recent results and winners.
struct Table : InRoom {
    static constexpr std::string_view type = "table";
    static constexpr Traits traits{.to = Destination::everywhere, .names = Code::room, .cost = 16, .for_anyone = true};
    using Reply = TableActivity;
};

/// Reads a room once, without entering it.
struct Peek : InRoom {
    static constexpr std::string_view type = "peek";
    static constexpr Traits traits{.to = Destination::everywhere, .names = Code::room, .for_anyone = true};
    using Reply = Snapshot;
};

}  // namespace marienbad::protocol::request
