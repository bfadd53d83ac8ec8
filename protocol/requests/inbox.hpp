#pragma once

#include "protocol/requests/shapes.hpp"

namespace marienbad::protocol::request {

struct Inbox : Switch {
    static constexpr std::string_view type = "inbox";
    static constexpr Traits traits{.to = Destination::session, .only_reads = true, .cost = 16};
    using Reply = protocol::Inbox;
};

/// The player has read what their inbox says has happened in a room.
struct Seen : InRoom {
    static constexpr std::string_view type = "seen";
    static constexpr Traits traits{.to = Destination::account};
    using Reply = Ok;
    bool chat = false;          ///< They have read the room's chat instead.
    std::optional<int> game{};  ///< Keeps the result of a later game, which may have ended meanwhile.

    static void fields(auto& m, auto& field) {
        InRoom::fields(m, field);
        field("chat", m.chat, Sparse{});
        field("game", m.game, Sparse{}, Between{1, 2'000'000'000});
    }
};

/// Stores or removes a browser's Web Push subscription. The keys are in base64url.
struct Push {
    static constexpr std::string_view type = "push";
    static constexpr Traits traits{.to = Destination::account, .rate = Allowance::identity};
    using Reply = Ok;
    std::string endpoint;
    std::string p256dh;
    std::string auth;
    bool on = true;

    static void fields(auto& m, auto& field) {
        field("endpoint", m.endpoint);
        field("p256dh", m.p256dh, Sparse{});
        field("auth", m.auth, Sparse{});
        field("on", m.on, Defaulted{});
    }
};

}  // namespace marienbad::protocol::request
