#pragma once

#include "protocol/requests/shapes.hpp"

namespace marienbad::protocol::request {

/// Opens a session: as a new guest, by `token`, by a one-time `link` code from another device, or with no identity.
struct Hello {
    static constexpr std::string_view type = "hello";
    static constexpr Traits traits{.to = Destination::session, .repeatable = false, .cost = 12};
    using Reply = Welcome;
    std::int64_t protocol = version;
    std::optional<std::string> name;
    std::optional<std::string> token;
    std::optional<std::string> link;
    bool program = false;
    bool anonymous = false;

    static void fields(auto& m, auto& field) {
        field("protocol", m.protocol);
        field("name", m.name, Sparse{}, name_text);
        field("token", m.token, Sparse{});
        field("link", m.link, Sparse{});
        field("program", m.program, Sparse{});
        field("anonymous", m.anonymous, Sparse{});
    }
};

struct Ping : Bare {
    static constexpr std::string_view type = "ping";
    static constexpr Traits traits{.to = Destination::session, .cost = 1, .for_anyone = true};
    using Reply = Pong;
};

struct History : Paged {
    static constexpr std::string_view type = "history";
    static constexpr Traits traits{.to = Destination::store};
    using Reply = protocol::History;
};

struct Analysis {
    static constexpr std::string_view type = "analysis";
    static constexpr Traits traits{.to = Destination::store, .names = Code::room, .for_anyone = true};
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
    static constexpr Traits traits{.to = Destination::store};
    using Reply = protocol::Profile;
};

struct Games : Bare {
    static constexpr std::string_view type = "games";
    static constexpr Traits traits{.to = Destination::store};
    using Reply = protocol::Games;
};

struct Player {
    static constexpr std::string_view type = "player";
    static constexpr Traits traits{.to = Destination::everywhere, .for_anyone = true};
    using Reply = PlayerCard;
    std::string player;

    static void fields(auto& m, auto& field) { field("player", m.player); }
};

struct Block {
    static constexpr std::string_view type = "block";
    static constexpr Traits traits{.to = Destination::account, .rate = Allowance::identity, .stores = 50};
    using Reply = Ok;
    std::string player;
    bool blocked = true;

    static void fields(auto& m, auto& field) {
        field("player", m.player);
        field("blocked", m.blocked, Defaulted{});
    }
};

struct Leaderboard : Bare {
    static constexpr std::string_view type = "leaderboard";
    static constexpr Traits traits{.to = Destination::store, .for_anyone = true};
    using Reply = protocol::Leaderboard;
};

struct Lessons : Bare {
    static constexpr std::string_view type = "lessons";
    static constexpr Traits traits{.to = Destination::store, .for_anyone = true};
    using Reply = protocol::Lessons;
};

/// Asks for a one-time code that signs another device in as this player.
struct Link : Bare {
    static constexpr std::string_view type = "link";
    static constexpr Traits traits{.to = Destination::account, .rate = Allowance::identity, .stores = 200};
    using Reply = LinkCode;
};

/// Asks for one more token for this player, to keep as a recovery code or to give to a new device.
struct NewToken : Bare {
    static constexpr std::string_view type = "new_token";
    static constexpr Traits traits{.to = Destination::account, .rate = Allowance::identity, .stores = 200};
    using Reply = Token;
};

struct Rename {
    static constexpr std::string_view type = "rename";
    static constexpr Traits traits{.to = Destination::account, .rate = Allowance::identity};
    using Reply = Ok;
    std::string name;

    static void fields(auto& m, auto& field) { field("name", m.name, name_text); }
};

struct SignOutOthers : Bare {
    static constexpr std::string_view type = "sign_out_others";
    static constexpr Traits traits{.to = Destination::account, .rate = Allowance::identity};
    using Reply = Ok;
};

struct DeleteIdentity : Bare {
    static constexpr std::string_view type = "delete_identity";
    static constexpr Traits traits{.to = Destination::account, .repeatable = false};
    using Reply = Ok;
};

}  // namespace marienbad::protocol::request
