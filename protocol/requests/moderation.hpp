#pragma once

#include "protocol/requests/shapes.hpp"

namespace marienbad::protocol::request {

struct Operate {
    static constexpr std::string_view type = "operate";
    static constexpr Traits traits{.to = Destination::session, .cost = 1};
    using Reply = Ok;
    std::string key;

    static void fields(auto& m, auto& field) { field("key", m.key); }
};

struct Report {
    static constexpr std::string_view type = "report";
    static constexpr Traits traits{.to = Destination::moderation, .rate = Allowance::report};
    using Reply = Ok;
    std::string player;
    std::string reason;
    std::optional<std::string> room;

    static void fields(auto& m, auto& field) {
        field("player", m.player);
        field("reason", m.reason, note_text);
        field("room", m.room, Sparse{});
    }
};

struct ServerStatus {
    static constexpr std::string_view type = "status";
    static constexpr Traits traits{.to = Destination::everywhere, .privileged = true};
    using Reply = protocol::ServerStatus;

    static void fields(auto& /*m*/, auto& /*field*/) {}
};

struct Online {
    static constexpr std::string_view type = "online";
    static constexpr Traits traits{.to = Destination::everywhere, .privileged = true};
    using Reply = protocol::Online;
    std::optional<std::string> after;
    std::optional<std::string> search;  ///< Part of a name, or an id.

    static void fields(auto& m, auto& field) {
        field("after", m.after, Sparse{});
        field("search", m.search, Sparse{}, name_text);
    }
};

struct FindPlayers {
    static constexpr std::string_view type = "find_players";
    static constexpr Traits traits{.to = Destination::store, .privileged = true};
    using Reply = FoundPlayers;
    std::optional<std::string> search;  ///< If absent, lists the players who are under a sanction.

    static void fields(auto& m, auto& field) { field("search", m.search, Sparse{}, name_text); }
};

struct OpenRooms : Paged {
    static constexpr std::string_view type = "open_rooms";
    static constexpr Traits traits{.to = Destination::store, .privileged = true};
    using Reply = protocol::OpenRooms;
};

struct Reports : Paged {
    static constexpr std::string_view type = "reports";
    static constexpr Traits traits{.to = Destination::store, .privileged = true};
    using Reply = protocol::Reports;
};

struct Actions : Paged {
    static constexpr std::string_view type = "actions";
    static constexpr Traits traits{.to = Destination::store, .privileged = true};
    using Reply = protocol::Actions;
};

struct Sanction {
    static constexpr std::string_view type = "sanction";
    static constexpr Traits traits{.to = Destination::moderation, .privileged = true};
    using Reply = Ok;
    std::string player;
    SanctionKind kind = SanctionKind::mute;
    std::string reason;
    std::optional<std::int64_t> for_ms;
    std::optional<std::int64_t> address_for_ms;  ///< How long a ban also bars new guests from the player's IP address.

    static void fields(auto& m, auto& field) {
        field("player", m.player);
        field("kind", m.kind);
        field("reason", m.reason, note_text);
        field("for_ms", m.for_ms, Sparse{}, Between{1, 315'360'000'000});
        field("address_for_ms", m.address_for_ms, Sparse{}, Between{1, 604'800'000});
    }
};

struct Pardon {
    static constexpr std::string_view type = "pardon";
    static constexpr Traits traits{.to = Destination::moderation, .privileged = true};
    using Reply = Ok;
    std::string player;
    std::optional<std::string> reason;

    static void fields(auto& m, auto& field) {
        field("player", m.player);
        field("reason", m.reason, Sparse{}, note_text);
    }
};

struct Announce {
    static constexpr std::string_view type = "announce";
    static constexpr Traits traits{.to = Destination::moderation, .privileged = true};
    using Reply = Ok;
    std::optional<std::string> text;  ///< If absent, the current announcement is cleared.

    static void fields(auto& m, auto& field) { field("text", m.text, Sparse{}, note_text); }
};

struct DismissReport {
    static constexpr std::string_view type = "dismiss_report";
    static constexpr Traits traits{.to = Destination::moderation, .privileged = true};
    using Reply = Ok;
    std::int64_t report = 0;
    std::optional<std::string> reason;

    static void fields(auto& m, auto& field) {
        field("report", m.report);
        field("reason", m.reason, Sparse{}, note_text);
    }
};

}  // namespace marienbad::protocol::request
