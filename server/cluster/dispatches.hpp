#pragma once

// What nodes say to each other. It travels as JSON and is read leniently, so that two versions can run side by side
// during an upgrade. A connection is named by its number at the node that holds it.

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

/// A request for a topic of the receiver's. Sent again after a loss, under the same number.
struct Call {
    static constexpr std::string_view type = "call";
    std::uint64_t number = 0;
    ConnectionId connection{};
    Player player;
    protocol::Request request;
    std::optional<SubscriptionOptions> options;  ///< Of the caller's subscription there, even if word of that was lost.
    SubscriptionOptions own;
    std::int64_t player_created = 0;
    bool by_operator = false;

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

/// The sender does not own the topic, and did nothing about the call, if there was one.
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

/// Sent once to each node that has a subscriber. The three kinds of core::Event share these members, because released
/// versions send and expect that form.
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
        field("enter", m.enter, sparse);
        field("sits", m.sits, sparse);
        field("unless_in", m.unless_in, sparse);
    }
};

/// These connections are subscribed to the topic. The receiver tells them how it stands.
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

/// A `Subscribe` follows for everyone whom the sender has at the receiver.
struct RosterBegins {
    static constexpr std::string_view type = "roster_begins";
    std::vector<ConnectionId> calling;  ///< Those with a call under way that may subscribe them.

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

/// A player was renamed, deleted or signed out. The store says which.
struct IdentityChanged {
    static constexpr std::string_view type = "identity_changed";
    PlayerId player{};

    static void fields(auto& m, auto& field) { field("player", m.player); }
};

struct TournamentRelabelled : TournamentLabel {
    static constexpr std::string_view type = "tournament_relabelled";

    static void fields(auto& m, auto& field) {
        field("tournament", m.tournament);
        field("title", m.title);
        field("public", m.is_public);
    }
};

/// Asks for the receiver's part of a survey.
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

/// The sender has given up a room, or its lease, so there is something to adopt.
struct Released : protocol::request::Bare {
    static constexpr std::string_view type = "released";
};

using Any = protocol::OneOf<Call, Answer, NotMine, Event, Subscribe, Unsubscribe, RosterBegins, RosterEnds,
                            RosterWanted, IdentityChanged, PartWanted, PartGiven, Released, TournamentRelabelled>;

}  // namespace dispatch

using Dispatch = dispatch::Any;

}  // namespace marienbad::cluster
