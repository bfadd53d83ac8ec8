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
    bool chat = false;  ///< They have read the room's chat instead.

    static void fields(auto& m, auto& field) {
        InRoom::fields(m, field);
        field("chat", m.chat, Sparse{});
    }
};

}  // namespace marienbad::protocol::request
