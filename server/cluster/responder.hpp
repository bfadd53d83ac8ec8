#pragma once

#include <deque>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "server/cluster/links.hpp"
#include "server/core/hub.hpp"

namespace marienbad::cluster {

/// Serves other nodes' calls and subscriptions to the topics that this node owns, and sends back answers and events.
/// The core sees a remote connection as an ordinary one whose id has its node's epoch in the high bits.
class Responder {
public:
    Responder(core::Hub& hub, Links& links) : hub_(hub), links_(links) {}

    [[nodiscard]] static bool is_remote(ConnectionId connection);

    // From other nodes.

    /// If `serving` is false, a new call is answered with NotMine.
    void handle(Epoch from, dispatch::Call call, bool serving);
    void handle(Epoch from, const dispatch::Subscribe& subscribe);
    void handle(Epoch from, const dispatch::Unsubscribe& unsubscribe);
    void handle(Epoch from, const dispatch::RosterBegins& begins);
    void handle(Epoch from, const dispatch::RosterEnds& ends);
    /// Abandons any roster that the node was sending, because part of it may have been lost.
    void on_gap(Epoch from) { unconfirmed_.erase(from); }
    /// Stops the clocks of the node's players for a while, because messages to or from them may have been lost.
    void excuse(Epoch node);
    /// Excuses the node's players and ends all its subscriptions.
    void on_gone(Epoch node);

    // From the core.

    void answer(ConnectionId connection, const core::Answer& answer);
    void publish(const core::Event& event);

    void advance();
    [[nodiscard]] std::size_t entry_count() const;

private:
    using SubscriptionKey = std::pair<ConnectionId, core::Topic>;

    /// A connection's last call and its answer, so that a call that is sent twice is carried out only once.
    struct LastCall {
        std::uint64_t number = 0;
        PlayerId player{};
        std::optional<core::Answer> answer;
    };

    [[nodiscard]] bool can_own(core::Topic topic) const;
    [[nodiscard]] std::set<SubscriptionKey> subscriptions_of(Epoch node) const;
    [[nodiscard]] bool is_subscribed(const SubscriptionKey& key) const;
    void remember(const SubscriptionKey& key, PlayerId player);
    void forget(const SubscriptionKey& key);
    void unsubscribe_remote(const SubscriptionKey& key);

    core::Hub& hub_;
    Links& links_;
    /// Each topic's remote subscribers. They are sorted by connection id, which groups them by node.
    std::unordered_map<core::Topic, std::map<ConnectionId, PlayerId>> subscribers_;
    /// Subscriptions that a roster in progress has not repeated yet.
    std::map<Epoch, std::set<SubscriptionKey>> unconfirmed_;
    std::vector<SubscriptionKey> orphans_;  ///< Subscriptions made by calls whose node has since gone.
    std::unordered_map<ConnectionId, LastCall> last_calls_;
    DelayQueue<std::pair<ConnectionId, std::uint64_t>> answered_;
};

}  // namespace marienbad::cluster
