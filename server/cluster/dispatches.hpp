#pragma once

// What nodes say to each other. It travels as JSON and is read leniently, so that two versions can run side by side
// during an upgrade. A connection is named by its number at the node that holds it.

#include <array>
#include <variant>

#include "protocol/messages.hpp"
#include "protocol/requests.hpp"

namespace marienbad::cluster {
namespace dispatch {

/// A connection at the sender, and whose it is.
struct Visitor {
    std::uint64_t connection = 0;
    std::uint64_t player = 0;
    std::string name;

    static void fields(auto& m, auto& field) {
        field("connection", m.connection);
        field("player", m.player);
        field("name", m.name);
    }
};

/// A request for the receiver's games. Sent again after a loss, under the same number.
struct Call {
    static constexpr std::string_view type = "call";
    std::uint64_t number = 0;
    Visitor from;
    protocol::Request request;
    bool inside = false;  ///< The caller has entered the room, even if the `Attend` that says so was lost.

    static void fields(auto& m, auto& field) {
        field("number", m.number);
        field("from", m.from);
        field("request", m.request);
        field("inside", m.inside);
    }
};

/// The reply to a call.
struct Answer {
    static constexpr std::string_view type = "answer";
    std::uint64_t number = 0;
    std::uint64_t connection = 0;
    protocol::Message reply;

    static void fields(auto& m, auto& field) {
        field("number", m.number);
        field("connection", m.connection);
        field("reply", m.reply);
    }
};

/// The sender does not own the room, and did nothing about the call, if there was one.
struct NotMine {
    static constexpr std::string_view type = "not_mine";
    std::uint64_t room = 0;
    std::uint64_t number = 0;
    std::uint64_t connection = 0;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("number", m.number);
        field("connection", m.connection);
    }
};

/// A bulletin, sent once to each node that has someone in the room.
struct Event {
    static constexpr std::string_view type = "event";
    std::uint64_t room = 0;
    protocol::Message event;
    std::array<std::optional<std::uint64_t>, 2> seated{};
    bool spectators_only = false;
    std::optional<std::uint64_t> only_player;
    std::optional<std::uint64_t> only_connection;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("event", m.event);
        field("seated", m.seated);
        field("spectators_only", m.spectators_only);
        field("only_player", m.only_player);
        field("only_connection", m.only_connection);
    }
};

/// A connection has left a room.
struct Depart {
    static constexpr std::string_view type = "depart";
    std::uint64_t connection = 0;
    std::uint64_t room = 0;

    static void fields(auto& m, auto& field) {
        field("connection", m.connection);
        field("room", m.room);
    }
};

/// These connections are in the room. The receiver tells them how it stands.
struct Attend {
    static constexpr std::string_view type = "attend";
    std::uint64_t room = 0;
    std::vector<Visitor> visitors;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("visitors", m.visitors);
    }
};

/// An `Attend` or a `Seek` follows for everyone whom the sender has at the receiver.
struct RosterBegins {
    static constexpr std::string_view type = "roster_begins";
    std::vector<std::uint64_t> calling;  ///< Connections with a call under way, whose place is not yet known.

    static void fields(auto& m, auto& field) { field("calling", m.calling); }
};

/// Whoever was not named since `RosterBegins` has gone.
struct RosterEnds : protocol::request::Bare {
    static constexpr std::string_view type = "roster_ends";
};

/// The sender has missed something.
struct RosterWanted : protocol::request::Bare {
    static constexpr std::string_view type = "roster_wanted";
};

/// Restores a place in the queue for a match.
struct Seek {
    static constexpr std::string_view type = "seek";
    Visitor from;
    bool rated = false;

    static void fields(auto& m, auto& field) {
        field("from", m.from);
        field("rated", m.rated);
    }
};

/// A connection has left the queue.
struct Withdraw {
    static constexpr std::string_view type = "withdraw";
    std::uint64_t connection = 0;

    static void fields(auto& m, auto& field) { field("connection", m.connection); }
};

/// The matchmaker has given a connection's player a seat.
struct Paired {
    static constexpr std::string_view type = "paired";
    std::uint64_t connection = 0;
    std::uint64_t room = 0;

    static void fields(auto& m, auto& field) {
        field("connection", m.connection);
        field("room", m.room);
    }
};

/// A player was renamed, deleted or signed out.
struct Notice {
    static constexpr std::string_view type = "notice";
    std::uint64_t player = 0;
    std::string name;
    std::optional<std::string> only_token;

    static void fields(auto& m, auto& field) {
        field("player", m.player);
        field("name", m.name);
        field("only_token", m.only_token);
    }
};

/// Asks for a page of the receiver's own public rooms.
struct ListWanted {
    static constexpr std::string_view type = "list_wanted";
    std::uint64_t number = 0;
    protocol::request::List list;

    static void fields(auto& m, auto& field) {
        field("number", m.number);
        field("list", m.list);
    }
};

/// That page.
struct ListGiven {
    static constexpr std::string_view type = "list_given";
    std::uint64_t number = 0;
    protocol::Rooms page;

    static void fields(auto& m, auto& field) {
        field("number", m.number);
        field("page", m.page);
    }
};

/// The sender has given up its lease, so its rooms can be adopted now.
struct Farewell : protocol::request::Bare {
    static constexpr std::string_view type = "farewell";
};

using Any = std::variant<Call, Answer, NotMine, Event, Depart, Attend, RosterBegins, RosterEnds, RosterWanted, Seek,
                         Withdraw, Paired, Notice, ListWanted, ListGiven, Farewell>;

}  // namespace dispatch

using Dispatch = dispatch::Any;

}  // namespace marienbad::cluster
