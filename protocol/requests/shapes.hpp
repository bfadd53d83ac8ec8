#pragma once

#include <string>
#include <string_view>

#include "protocol/messages.hpp"
#include "protocol/traits.hpp"

namespace marienbad::protocol::request {

struct Bare {
    static void fields(auto& /*m*/, auto& /*field*/) {}
};

/// A request whose only field is a room code, as the client typed it.
struct InRoom {
    std::string room;

    static void fields(auto& m, auto& field) { field("room", m.room); }
};

/// A request for one page of a list. `after` is the `next` of the page before.
struct Paged {
    std::optional<std::string> after;
    static void fields(auto& m, auto& field) { field("after", m.after, Sparse{}); }
};

/// A request that starts a stream of events, or stops it.
struct Switch {
    bool on = true;

    static void fields(auto& m, auto& field) { field("on", m.on, Defaulted{}); }
};

}  // namespace marienbad::protocol::request
