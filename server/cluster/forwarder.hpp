#pragma once

#include <deque>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "server/cluster/leases.hpp"
#include "server/cluster/links.hpp"
#include "server/core/hub.hpp"

namespace marienbad::cluster {

/// Forwards the calls and subscriptions of this node's connections to the node that owns each topic, where a Responder
/// receives them. It sends the subscriptions again after a lost message or a change of owner.
class Forwarder {
public:
    /// A call that is not answered within this time fails with the code `unavailable`.
    static constexpr Millis call_timeout{4000};

    Forwarder(core::Hub& hub, Links& links, Leases& leases) : hub_(hub), links_(links), leases_(leases) {}

    // From the sessions.

    void call(core::Call call);
    void subscribe(core::Topic to, const core::Subscription& subscription);
    void unsubscribe(core::Topic from, ConnectionId connection);

    // From other nodes.

    void handle(Epoch from, const dispatch::Answer& answer);
    void handle(Epoch from, const dispatch::NotMine& not_mine);
    /// Sends a node all unanswered calls and all subscriptions again, because a message may have been lost.
    void send_roster(Epoch to);
    void on_gone(Epoch node);
    /// Looks up the topics' owners again, because this node has lost its lease and the topics that it owned.
    void start_over();
    /// Call this when this node has become the topic's owner. It restores the local connections' subscriptions.
    void on_adopted(core::Topic topic);

    void advance();
    [[nodiscard]] Instant next_deadline() const;
    [[nodiscard]] std::size_t entry_count() const;

private:
    struct Pending {
        core::Call call;
        std::uint64_t number = 0;
        std::optional<Epoch> sent_to;
    };

    [[nodiscard]] bool is_own(core::Topic topic) const;
    void route(ConnectionId connection);
    void transmit(Pending& pending, Epoch to);
    void finish(ConnectionId connection, const core::Answer& answer);
    [[nodiscard]] std::vector<ConnectionId> unsent_calls(std::optional<core::Topic> to = {}) const;

    void locate(core::Topic topic);
    void set_owner(core::Topic topic, std::optional<Epoch> owner);
    void forget_owner(core::Topic topic);
    void send_subscriptions(core::Topic topic, Epoch to);
    void retry();

    core::Hub& hub_;
    Links& links_;
    Leases& leases_;
    std::map<ConnectionId, Pending> pending_;
    std::deque<std::tuple<Instant, ConnectionId, std::uint64_t>> timeouts_;
    std::unordered_map<core::Topic, Epoch> owners_;  ///< The owner of each remote topic that is in use on this node.
    std::set<core::Topic> unlocated_;                ///< Topics in use on this node whose owner is not known.
    std::set<core::Topic> being_located_;
    bool is_leader_ = false;
    Instant next_retry_;
    Instant next_sweep_;
    std::uint64_t last_number_ = 0;
};

}  // namespace marienbad::cluster
