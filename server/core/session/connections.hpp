#pragma once

#include <deque>

#include "server/core/ports/clients.hpp"
#include "server/core/session/session.hpp"

namespace marienbad::core {

/// The Receipts' part of a subscription: the last turn or result that its player was sent.
struct LastNews {
    enum class Kind : std::uint8_t { none, own_turn, others_turn, result } kind = Kind::none;
    int game = 0;
    Instant sent;
};

/// A subscription, with what the session side remembers about it.
struct Member : Subscription {
    bool muted = false;
    bool seated = false;       ///< Its player had a seat in the last state that was published.
    std::int64_t version = 0;  ///< The version of the last state that this connection was sent.
    Instant next_probe{};      ///< When its lag is next to be measured.
    LastNews last_news{};
};

/// The sessions, and for each topic the connections that subscribe to it.
class Connections {
public:
    Connections(Context& context, Clients& clients) : context_(context), clients_(clients) {}

    void add(ConnectionId connection, Origin origin);
    /// Ends all of the session's subscriptions, and destroys it.
    void remove(Session& session);
    /// Closes the connection, and drops the requests that it has waiting.
    void dismiss(Session& session, Dismissal why);
    [[nodiscard]] Session* find(ConnectionId connection) const;
    [[nodiscard]] Session& at(ConnectionId connection) const { return *sessions_.at(connection); }
    [[nodiscard]] const auto& all() const { return sessions_; }

    void subscribe(Session& session, Topic topic, const SubscriptionOptions& options = {});
    /// For a subscription that the owner has ended.
    void unsubscribe(Session& session, Topic topic);
    /// Ends a subscription, if there is one, and tells the owner.
    void leave(Session& session, Topic topic);
    /// Sorted by connection id.
    [[nodiscard]] std::span<Member> members(Topic topic);
    [[nodiscard]] Member* member(Topic topic, ConnectionId connection);
    /// The members that an event may be for: all of them, or the one that its audience names.
    [[nodiscard]] std::span<Member> candidates(const Event& event);
    [[nodiscard]] const auto& topics() const { return topics_; }

    /// Notes that the session may have something to do. Sessions looks at it soon, and never within this call.
    void wake(const Session& session) { woken.push_back(session.connection); }
    void shrink();
    [[nodiscard]] std::size_t entry_count() const { return sessions_.size() + topics_.size() + woken.size(); }

    std::deque<ConnectionId> woken;

private:
    Context& context_;
    Clients& clients_;
    HashMap<ConnectionId, std::unique_ptr<Session>> sessions_;
    HashMap<Topic, std::vector<Member>> topics_;
};

}  // namespace marienbad::core
