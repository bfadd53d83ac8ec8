#pragma once

// What a client may ask. protocol/README.md gives the meaning of each.

#include <string_view>
#include <variant>

#include "protocol/messages.hpp"
#include "protocol/traits.hpp"

namespace marienbad::protocol {
namespace request {

/// A request with no fields.
struct Bare {
    static void fields(auto& /*m*/, auto& /*field*/) {}
};

/// A request whose only field is the room, as the client spelled it.
struct InRoom {
    std::string room;

    static void fields(auto& m, auto& field) { field("room", m.room); }
};

/// Opens a session: as a new guest, by `token`, or by a one-time `link` code from another device.
struct Hello {
    static constexpr std::string_view type = "hello";
    static constexpr Traits traits{.to = Addressee::session, .repeatable = false};
    using Reply = Welcome;
    std::int64_t protocol = version;
    std::optional<std::string> name;
    std::optional<std::string> token;
    std::optional<std::string> link;

    static void fields(auto& m, auto& field) {
        field("protocol", m.protocol);
        field("name", m.name, Sparse{}, name_line);
        field("token", m.token, Sparse{});
        field("link", m.link, Sparse{});
    }
};

struct Ping : Bare {
    static constexpr std::string_view type = "ping";
    static constexpr Traits traits{.to = Addressee::session};
    using Reply = Pong;
};

struct List {
    static constexpr std::string_view type = "list";
    static constexpr Traits traits{.to = Addressee::list};
    using Reply = Rooms;
    std::optional<std::string> after;

    static void fields(auto& m, auto& field) { field("after", m.after, Sparse{}); }
};

struct Create {
    static constexpr std::string_view type = "create";
    static constexpr Traits traits{.to = Addressee::new_room, .repeatable = false, .enters = true};
    using Reply = Joined;
    Rules rules;
    bool is_public = false;
    std::optional<BotLevel> bot;
    First first;
    std::optional<TimeControl> clock;
    bool play = true;

    static void fields(auto& m, auto& field) {
        field("rules", m.rules, Defaulted{});
        field("public", m.is_public, Defaulted{});
        field("bot", m.bot);
        field("first", m.first, Defaulted{});
        field("clock", m.clock);
        field("play", m.play, Defaulted{});
    }
};

struct Join : InRoom {
    static constexpr std::string_view type = "join";
    static constexpr Traits traits{.to = Addressee::room, .enters = true};
    using Reply = Joined;
};

struct Watch : InRoom {
    static constexpr std::string_view type = "watch";
    static constexpr Traits traits{.to = Addressee::room, .enters = true};
    using Reply = Joined;
    bool away = false;  ///< To get the room's events from another screen, without counting as being there.

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("away", m.away, Sparse{});
    }
};

struct Leave : InRoom {
    static constexpr std::string_view type = "leave";
    static constexpr Traits traits{.to = Addressee::room};
    using Reply = Ok;
};

/// With `game` and `ply` it is safe to send again. Any integer decodes: the board decides what is legal.
struct Move {
    static constexpr std::string_view type = "move";
    static constexpr Traits traits{.to = Addressee::room};
    using Reply = Ok;
    std::string room;
    std::int64_t row = 0;
    std::int64_t take = 0;
    std::optional<std::int64_t> game;
    std::optional<std::int64_t> ply;

    [[nodiscard]] bool is_repeatable() const { return ply.has_value(); }

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("row", m.row);
        field("take", m.take);
        field("game", m.game, Sparse{});
        field("ply", m.ply, Sparse{});
    }
};

struct Resign : InRoom {
    static constexpr std::string_view type = "resign";
    static constexpr Traits traits{.to = Addressee::room, .repeatable = false};
    using Reply = Ok;
};

struct Claim : InRoom {
    static constexpr std::string_view type = "claim";
    static constexpr Traits traits{.to = Addressee::room};
    using Reply = Ok;
};

struct Rematch : InRoom {
    static constexpr std::string_view type = "rematch";
    static constexpr Traits traits{.to = Addressee::room};
    using Reply = Ok;
};

struct Say {
    static constexpr std::string_view type = "say";
    static constexpr Traits traits{.to = Addressee::room, .rate = Rate::chat, .repeatable = false};
    using Reply = Ok;
    std::string room;
    std::string text;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("text", m.text, chat_line);
    }
};

/// Stops or resumes other people's chat in a room, for this connection.
struct Mute {
    static constexpr std::string_view type = "mute";
    static constexpr Traits traits{.to = Addressee::room};
    using Reply = Ok;
    std::string room;
    bool muted = true;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("muted", m.muted, Defaulted{});
    }
};

/// The host sends someone out of the room for good.
struct Remove {
    static constexpr std::string_view type = "remove";
    static constexpr Traits traits{.to = Addressee::room};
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
    static constexpr Traits traits{.to = Addressee::room};
    using Reply = Advice;
};

struct Queue {
    static constexpr std::string_view type = "queue";
    static constexpr Traits traits{.to = Addressee::lobby, .enters = true};
    using Reply = Ok;
    bool rated = false;

    static void fields(auto& m, auto& field) { field("rated", m.rated, Defaulted{}); }
};

struct Unqueue : Bare {
    static constexpr std::string_view type = "unqueue";
    static constexpr Traits traits{.to = Addressee::lobby};
    using Reply = Ok;
};

struct History {
    static constexpr std::string_view type = "history";
    static constexpr Traits traits{.to = Addressee::store};
    using Reply = protocol::History;
    std::optional<std::string> after;

    static void fields(auto& m, auto& field) { field("after", m.after, Sparse{}); }
};

struct Analysis {
    static constexpr std::string_view type = "analysis";
    static constexpr Traits traits{.to = Addressee::store};
    using Reply = protocol::Analysis;
    std::string room;
    std::int64_t game = 1;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("game", m.game);
    }
};

struct Profile : Bare {
    static constexpr std::string_view type = "profile";
    static constexpr Traits traits{.to = Addressee::store};
    using Reply = protocol::Profile;
};

struct Leaderboard : Bare {
    static constexpr std::string_view type = "leaderboard";
    static constexpr Traits traits{.to = Addressee::store};
    using Reply = protocol::Leaderboard;
};

struct Lessons : Bare {
    static constexpr std::string_view type = "lessons";
    static constexpr Traits traits{.to = Addressee::store};
    using Reply = protocol::Lessons;
};

/// Opens a room for a lesson, against the perfect bot.
struct Learn {
    static constexpr std::string_view type = "learn";
    static constexpr Traits traits{.to = Addressee::new_room, .repeatable = false, .enters = true};
    using Reply = Joined;
    std::string lesson;

    static void fields(auto& m, auto& field) { field("lesson", m.lesson); }
};

/// Asks for a one-time code that signs another device in as this player.
struct Link : Bare {
    static constexpr std::string_view type = "link";
    static constexpr Traits traits{.to = Addressee::account, .rate = Rate::identity};
    using Reply = LinkCode;
};

struct Rename {
    static constexpr std::string_view type = "rename";
    static constexpr Traits traits{.to = Addressee::account, .rate = Rate::identity};
    using Reply = Ok;
    std::string name;

    static void fields(auto& m, auto& field) { field("name", m.name, name_line); }
};

struct SignOutOthers : Bare {
    static constexpr std::string_view type = "sign_out_others";
    static constexpr Traits traits{.to = Addressee::account, .rate = Rate::identity};
    using Reply = Ok;
};

struct DeleteIdentity : Bare {
    static constexpr std::string_view type = "delete_identity";
    static constexpr Traits traits{.to = Addressee::account, .repeatable = false};
    using Reply = Ok;
};

using Any = std::variant<Hello, Ping, List, Create, Join, Watch, Leave, Move, Resign, Claim, Rematch, Say, Mute, Remove,
                         Hint, Queue, Unqueue, History, Analysis, Profile, Leaderboard, Lessons, Learn, Link, Rename,
                         SignOutOthers, DeleteIdentity>;

}  // namespace request

using Request = request::Any;

[[nodiscard]] inline Traits traits_of(const Request& request) {
    return std::visit(
        []<class Asked>(const Asked& asked) {
            Traits traits = Asked::traits;
            if constexpr (requires { asked.is_repeatable(); }) {
                traits.repeatable = asked.is_repeatable();
            }
            return traits;
        },
        request);
}

/// A request's `id` as JSON text, ready to be echoed. Empty when it had none.
struct RequestId {
    std::string json;
    bool operator==(const RequestId&) const = default;
};

}  // namespace marienbad::protocol
