#pragma once

// The messages between nodes, called dispatches. They are JSON and are decoded leniently, so that two versions can run
// side by side during an upgrade. A connection's id is the one that it has on the node that holds its socket.

#include <variant>

#include "protocol/messages.hpp"
#include "protocol/requests.hpp"
#include "server/core/ports/service.hpp"

namespace marienbad::cluster {

namespace dispatch {

void topic_fields(auto& topic, auto& field) {
    field("kind", topic.kind);
    field("at", topic.id);
}

struct SubscriptionOptions : core::SubscriptionOptions {
    static void fields(auto& m, auto& field) {
        field("attention", m.attention);
        field("rated", m.rated, protocol::Sparse{});
        field("plays", m.plays, protocol::Sparse{});
        field("lag", m.lag, protocol::Defaulted{});
        field("origin", m.ip_hash, protocol::Defaulted{});
    }
};

struct Subscription : core::Subscription {
    static void fields(auto& m, auto& field) {
        field("connection", m.connection);
        field("player", m.player);
        SubscriptionOptions::fields(m.options, field);
    }
};

/// A request to a topic that the receiver owns. After a lost message it is sent again with the same `number`.
struct Call {
    static constexpr std::string_view type = "call";
    std::uint64_t number = 0;
    ConnectionId connection{};
    Player player;
    protocol::Request request;
    std::optional<SubscriptionOptions> options;  ///< Set if the caller is subscribed, in case a `Subscribe` was lost.
    SubscriptionOptions own;
    std::int64_t player_created = 0;
    bool by_operator = false;
    bool invited = false;

    static void fields(auto& m, auto& field) {
        field("number", m.number);
        field("connection", m.connection);
        field("player", m.player.id);
        field("name", m.player.name);
        field("program", m.player.program, protocol::Sparse{});
        field("request", m.request);
        field("terms", m.options);
        field("own", m.own);
        field("born", m.player_created);
        field("by_operator", m.by_operator, protocol::Sparse{});
        field("invited", m.invited, protocol::Sparse{});
    }
};

struct Answer {
    static constexpr std::string_view type = "answer";
    std::uint64_t number = 0;
    ConnectionId connection{};
    core::Answer answer;

    static void fields(auto& m, auto& field) {
        field("number", m.number);
        field("connection", m.connection);
        field("reply", m.answer.reply);
        field("then", m.answer.then);
        topic_fields(m.answer.at, field);
        SubscriptionOptions::fields(m.answer.options, field);
        field("whom", m.answer.whom, protocol::Sparse{});
    }
};

/// The sender does not own the topic. If this answers a call, the call was not carried out.
struct NotMine {
    static constexpr std::string_view type = "not_mine";
    core::Topic topic;
    std::uint64_t number = 0;
    ConnectionId connection{};

    static void fields(auto& m, auto& field) {
        topic_fields(m.topic, field);
        field("number", m.number);
        field("connection", m.connection);
    }
};

/// Sent once to each node that has a subscriber. The three kinds of core::Event are flattened into one struct, because
/// released versions send and expect that form.
struct Event {
    static constexpr std::string_view type = "event";
    core::Topic to;
    core::Audience audience;
    core::Broadcast broadcast;
    std::optional<RoomCode> enter;
    bool sits = false;
    std::optional<RoomCode> unless_in;

    [[nodiscard]] static Event from(const core::Event& event) {
        if (const auto* invite = get_if<core::Invite>(&event.what)) {
            return {event.to, event.audience, {}, invite->room, invite->sits};
        }
        if (const auto* notify = get_if<core::NotifyIfAbsent>(&event.what)) {
            return {event.to, event.audience, {notify->message}, std::nullopt, false, notify->room};
        }
        return {event.to, event.audience, get<core::Broadcast>(event.what)};
    }

    [[nodiscard]] core::Event to_core() && {
        if (enter) {
            return {to, core::Invite{*enter, sits}, audience};
        }
        if (unless_in) {
            return {to, core::NotifyIfAbsent{std::move(broadcast.message), *unless_in}, audience};
        }
        return {to, std::move(broadcast), audience};
    }

    static void fields(auto& m, auto& field) {
        constexpr protocol::Sparse sparse;
        topic_fields(m.to, field);
        field("message", m.broadcast.message);
        field("seated", m.audience.seated.values);
        field("spectators_only", m.audience.spectators_only, sparse);
        field("only_connection", m.audience.connection, sparse);
        field("only_player", m.audience.player, sparse);
        field("speaker", m.broadcast.speaker, sparse);
        field("ends", m.broadcast.ends, sparse);
        field("calls_roll", m.broadcast.calls_roll, sparse);
        field("enter", m.enter, sparse);
        field("sits", m.sits, sparse);
        field("unless_in", m.unless_in, sparse);
    }
};

/// Subscribes these connections to the topic. The receiver then publishes the topic's current state.
struct Subscribe {
    static constexpr std::string_view type = "subscribe";
    core::Topic topic;
    std::vector<Subscription> subscriptions;

    static void fields(auto& m, auto& field) {
        topic_fields(m.topic, field);
        field("subscriptions", m.subscriptions);
    }
};

struct Unsubscribe {
    static constexpr std::string_view type = "unsubscribe";
    core::Topic topic;
    ConnectionId connection{};

    static void fields(auto& m, auto& field) {
        topic_fields(m.topic, field);
        field("connection", m.connection);
    }
};

/// Starts a roster, which repairs a loss: the sender repeats all its subscriptions to the receiver's topics.
struct RosterBegins {
    static constexpr std::string_view type = "roster_begins";
    std::vector<ConnectionId> calling;  ///< Connections whose unanswered call may subscribe them.

    static void fields(auto& m, auto& field) { field("calling", m.calling); }
};

/// The receiver drops the sender's subscriptions that were not repeated since `RosterBegins`.
struct RosterEnds : protocol::request::Bare {
    static constexpr std::string_view type = "roster_ends";
};

/// The sender has missed a message, and asks for a roster.
struct RosterWanted : protocol::request::Bare {
    static constexpr std::string_view type = "roster_wanted";
};

/// What is stored about a player has changed. The receiver reads the player from the store again.
struct IdentityChanged {
    static constexpr std::string_view type = "identity_changed";
    PlayerId player{};

    static void fields(auto& m, auto& field) { field("player", m.player); }
};

struct Alias : model::Alias {
    static void fields(auto& m, auto& field) {
        field("player", m.player);
        field("name", m.name);
    }
};

struct Ruling : model::Ruling {
    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("forfeiter", m.forfeiter, protocol::Sparse{});
    }
};

/// A TournamentOrders, for the receiver's rooms of that tournament.
struct Orders {
    static constexpr std::string_view type = "tournament_orders";
    RoomCode tournament;
    std::string title;
    bool is_public = false;
    bool chat_off = false;
    std::vector<Alias> aliases{};
    std::vector<Ruling> rulings{};

    [[nodiscard]] static Orders from(const TournamentOrders& orders) {
        Orders sent{orders.tournament, orders.title, orders.is_public, orders.chat_off};
        std::ranges::for_each(orders.aliases, [&](const auto& each) { sent.aliases.push_back({each}); });
        std::ranges::for_each(orders.rulings, [&](const auto& each) { sent.rulings.push_back({each}); });
        return sent;
    }

    [[nodiscard]] TournamentOrders to_model() const {
        return {
            tournament, title, is_public, chat_off, {aliases.begin(), aliases.end()}, {rulings.begin(), rulings.end()}};
    }

    static void fields(auto& m, auto& field) {
        field("tournament", m.tournament);
        field("title", m.title);
        field("public", m.is_public);
        field("chat_off", m.chat_off);
        field("aliases", m.aliases);
        field("rulings", m.rulings);
    }
};

/// The sender starts or stops following these players' inboxes. On a start, the receiver sends its rooms' entries.
struct InboxesFollowed {
    static constexpr std::string_view type = "inboxes_followed";
    std::vector<PlayerId> players;
    bool on = true;
    bool resets = false;  ///< The sender follows no others, until it says so.

    static void fields(auto& m, auto& field) {
        field("players", m.players);
        field("on", m.on);
        field("resets", m.resets, protocol::Sparse{});
    }
};

struct InboxEntryChanged {
    static constexpr std::string_view type = "inbox_entry";
    PlayerId player{};
    InboxEntry entry;

    static void fields(auto& m, auto& field) {
        field("player", m.player);
        field("room", m.entry.room);
        field("version", m.entry.version);
        field("seated", m.entry.seated, protocol::Sparse{});
        field("items", m.entry.items, protocol::Sparse{});
    }
};

/// The player's stored news or tournaments have changed.
struct InboxStale {
    static constexpr std::string_view type = "inbox_stale";
    PlayerId player{};

    static void fields(auto& m, auto& field) { field("player", m.player); }
};

struct PartWanted {
    static constexpr std::string_view type = "part_wanted";
    std::uint64_t number = 0;
    protocol::Request question;

    static void fields(auto& m, auto& field) {
        field("number", m.number);
        field("question", m.question);
    }
};

struct PartGiven {
    static constexpr std::string_view type = "part_given";
    std::uint64_t number = 0;
    protocol::Message part;

    static void fields(auto& m, auto& field) {
        field("number", m.number);
        field("part", m.part);
    }
};

/// The sender has given up a room or its whole lease, so the receiver should look for rooms to adopt now.
struct Released : protocol::request::Bare {
    static constexpr std::string_view type = "released";
};

using Any = protocol::OneOf<Call, Answer, NotMine, Event, Subscribe, Unsubscribe, RosterBegins, RosterEnds,
                            RosterWanted, IdentityChanged, PartWanted, PartGiven, Released, Orders, InboxesFollowed,
                            InboxEntryChanged, InboxStale>;

}  // namespace dispatch

using Dispatch = dispatch::Any;

}  // namespace marienbad::cluster
