#pragma once

#include "protocol/requests/shapes.hpp"

namespace marienbad::protocol::request {

struct List {
    static constexpr std::string_view type = "list";
    static constexpr Traits traits{.to = Destination::everywhere, .for_anyone = true};
    using Reply = Rooms;
    std::optional<std::string> after;
    std::optional<Status> status;

    static void fields(auto& m, auto& field) {
        field("after", m.after, Sparse{});
        field("status", m.status, Sparse{});
    }
};

struct Queue {
    static constexpr std::string_view type = "queue";
    static constexpr Traits traits{.to = Destination::queue, .enters = true, .stores = 600};
    using Reply = Ok;
    bool rated = false;

    static void fields(auto& m, auto& field) { field("rated", m.rated, Defaulted{}); }
};

struct Unqueue : Bare {
    static constexpr std::string_view type = "unqueue";
    static constexpr Traits traits{.to = Destination::queue};
    using Reply = Ok;
};

struct Lobby : Switch {
    static constexpr std::string_view type = "lobby";
    static constexpr Traits traits{.to = Destination::lobby_feed, .for_anyone = true};
    using Reply = Rooms;
};

struct Tv : Switch {
    static constexpr std::string_view type = "tv";
    static constexpr Traits traits{.to = Destination::lobby_feed, .for_anyone = true};
    using Reply = Ok;
    bool next = false;  ///< Show this connection something other than what it is being shown.

    static void fields(auto& m, auto& field) {
        Switch::fields(m, field);
        field("next", m.next, Sparse{});
    }
};

struct Daily : Bare {
    static constexpr std::string_view type = "daily";
    static constexpr Traits traits{.to = Destination::session, .can_wait = true, .for_anyone = true};
    using Reply = protocol::Daily;
};

struct Programs : Paged {
    static constexpr std::string_view type = "programs";
    static constexpr Traits traits{.to = Destination::everywhere, .for_anyone = true};
    using Reply = protocol::Programs;
};

}  // namespace marienbad::protocol::request
