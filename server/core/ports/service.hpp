#pragma once

// The core has two halves: the sessions, which know connections, and the owners of topics, which know games. They
// meet only through the interfaces here, so a cluster can stand between them.

#include <functional>
#include <optional>
#include <set>

#include "protocol/messages.hpp"
#include "server/core/ports/task.hpp"
#include "server/core/ports/topic.hpp"
#include "server/model/inbox_views.hpp"
#include "server/model/presence.hpp"
#include "server/model/tournament.hpp"
#include "server/store/players.hpp"

namespace marienbad::core {

/// A request from a signed-in player to a topic.
struct Call {
    Topic to;
    ConnectionId connection{};
    Player player;
    protocol::Request request;
    SubscriptionOptions options{};  ///< The initial options, if the call subscribes the connection.
    WallTime player_created{};
    bool by_operator = false;  ///< The caller is the operator, and the request's traits say that it is `audited`.
    bool invited = false;      ///< The session sent the request to accept an Invite.
};

/// This is outside `dispatch`, where each instantiation would put its name, 10 kB long, into the program.
[[noreturn]] inline void fail_misrouted() {
    fail_assertion("a request goes only where its traits say", std::source_location::current());
}

/// Calls `handler` with whichever request `request` holds. The handler must accept every request whose traits send it
/// to `To`, so a new request does not compile until it has a handler.
template <protocol::Destination To, class Result>
Result dispatch(const protocol::Request& request, const auto& handler) {
    return visit(
        [&]<class Request>(const Request& asked) -> Result {
            if constexpr (Request::traits.to == To) {
                return handler(asked);
            } else {
                fail_misrouted();
            }
        },
        request);
}

/// The reply to a call, and what it does to the caller's subscriptions.
struct Answer {
    /// These values are sent between nodes, so they must not change.
    enum class Then : std::uint8_t { nothing = 0, subscribe = 1, unsubscribe = 2, mute = 3, unmute = 4 };

    protocol::Message reply;
    Then then = Then::nothing;
    Topic at{};
    SubscriptionOptions options{};
    std::optional<PlayerId> whom{};  ///< The player to mute or unmute. Empty means the whole room.
    std::string_view encoded{};      ///< If set, this is sent in place of `reply`. It is never sent between nodes.
};

/// The reply to a request that no owner serves.
struct Reply {
    protocol::Message message = protocol::Ok{};
    std::function<void()> afterwards{};  ///< Does what the client must see only after the reply, such as a sign-out.
};

/// Which of a topic's subscribers an event is for. By default it is for all of them.
struct Audience {
    PerSeat<std::optional<PlayerId>> seated{};  ///< The room's players, who are written to before its spectators.
    bool spectators_only = false;
    std::optional<ConnectionId> connection{};
    std::optional<PlayerId> player{};
    const std::set<ConnectionId>* except = nullptr;  ///< Only for the tv, whose events never leave their node.

    [[nodiscard]] bool is_seated(PlayerId id) const { return seated[Seat::first] == id || seated[Seat::second] == id; }
    [[nodiscard]] bool includes(const Subscription& member) const {
        return connection.value_or(member.connection) == member.connection &&
               player.value_or(member.player) == member.player && !(spectators_only && is_seated(member.player)) &&
               (except == nullptr || !except->contains(member.connection));
    }
};

struct Broadcast {
    protocol::Message message;
    bool ends = false;                  ///< The recipients are unsubscribed after this message.
    std::optional<PlayerId> speaker{};  ///< Set for chat, so that connections that have muted the speaker are skipped.
    bool calls_roll = false;            ///< Quiet recipients must show that they are awake. See LagProbes::call_roll.
};

/// Makes connections enter a room, as if they had sent `watch` or `join`.
struct Invite {
    RoomCode room;
    bool sits = false;
};

/// Sends a message about a room to the connections that are not looking at that room.
struct NotifyIfAbsent {
    protocol::Message message;
    RoomCode room;
};

/// What an owner publishes to the subscribers of a topic.
struct Event {
    Topic to;
    std::variant<Broadcast, Invite, NotifyIfAbsent> what;
    Audience audience{};
};

/// The interface through which the sessions reach the owner of a topic.
class Service {
public:
    virtual ~Service() = default;
    /// Results in exactly one `Listener::answer`, at once or later.
    virtual void call(Call call) = 0;
    /// Restores a subscription or changes its options. If it is no longer allowed, the owner ends it with an event.
    virtual void subscribe(Topic to, const Subscription& subscription) = 0;
    virtual void unsubscribe(Topic from, ConnectionId connection) = 0;
};

/// The interface through which the owners reach the sessions. Neither function calls back into an owner.
class Listener {
public:
    virtual ~Listener() = default;
    virtual void answer(ConnectionId connection, const Answer& answer) = 0;
    virtual void publish(const Event& event) = 0;
};

/// The interface through which the owners keep players' inboxes up to date.
class InboxListener {
public:
    virtual ~InboxListener() = default;

    /// Whether any connection, on any node, follows the player's inbox.
    [[nodiscard]] virtual bool is_followed(PlayerId player) const = 0;
    /// Report an entry that has become empty even if nobody follows it, since somebody may be just starting to.
    virtual void update(PlayerId player, InboxEntry entry) = 0;
    /// The player's stored news or tournaments have changed.
    virtual void reload(PlayerId player) = 0;
};

/// Answers surveys: requests, such as the list of rooms, for which every node has part of the answer.
class Survey {
public:
    virtual ~Survey() = default;
    /// The task never throws: a failure is an error message.
    virtual Task<protocol::Message> survey(const protocol::Request& question) = 0;
    /// The encoded answer if it is cached, and otherwise empty. It is valid until any room changes.
    [[nodiscard]] virtual std::string_view cached_answer(const protocol::Request& /*question*/) const { return {}; }
};

/// The interface through which the core reaches the other nodes of a cluster.
class Peers {
public:
    virtual ~Peers() = default;
    /// Why this node cannot serve requests. Empty if it can.
    [[nodiscard]] virtual std::string_view trouble() const = 0;
    /// Tells the other nodes to read the player from the store again.
    virtual void identity_changed(PlayerId player) = 0;
    virtual void pass_on(const TournamentOrders& orders) = 0;
    /// Tells the other nodes whether this one wants their rooms' entries for the player's inbox.
    virtual void follow_inbox(PlayerId player, bool on) = 0;
    /// The leader is the oldest node. It runs the queue and the tournaments, and opens the house tables.
    [[nodiscard]] virtual bool is_leader() const = 0;
    /// Picks the owner of a room from the queue or a tournament, round robin. Returns true if that is another node.
    virtual bool should_place_elsewhere() = 0;
    /// Tells the node that `should_place_elsewhere` last picked that there is a room to adopt.
    virtual void room_released() = 0;
};

using store::Credentials;

/// Holds the state behind one kind of topic: the rooms, the queue, the lobby feed or the tournaments.
class Owner : public Service {
public:
    /// Publishes the topic's state again, for subscribers who may have missed it.
    virtual void repeat(Topic /*topic*/) {}
    /// Updates any copy of a player who has been renamed, sanctioned or deleted.
    virtual void update(const Credentials& /*credentials*/) {}
    /// Drops all that is in memory, because other nodes have taken this node's topics.
    virtual void clear() {}
    virtual void advance() = 0;
    [[nodiscard]] virtual Instant next_deadline() const = 0;
    /// The size of the owner's tables. Tests and the metrics use it to show that nothing leaks.
    [[nodiscard]] virtual std::size_t entry_count() const = 0;
};

}  // namespace marienbad::core
