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

/// This node as the door for its own connections: finds each topic's owner, carries calls there, and keeps the
/// owner informed of who is subscribed through losses and changes of owner.
class Forwarder {
public:
    /// A call with no answer by then gets `unavailable`.
    static constexpr Millis call_timeout{4000};

    Forwarder(core::Hub& hub, Links& links, Leases& leases) : hub_(hub), links_(links), leases_(leases) {}

    // From the sessions.

    void call(core::Call call);
    void subscribe(core::Topic to, const core::Subscription& subscription);
    void unsubscribe(core::Topic from, ConnectionId connection);

    // From other nodes.

    void handle(Epoch from, const dispatch::Answer& answer);
    void handle(Epoch from, const dispatch::NotMine& not_mine);
    /// Something between the two nodes was lost: says again who is there, and what they have asked.
    void send_roster(Epoch to);
    void on_gone(Epoch node);
    /// Every topic's owner is in doubt, since this node has lost its own and its name.
    void start_over();
    /// The topic has just become this node's own.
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
    void place(core::Topic topic, std::optional<Epoch> owner);
    void misplace(core::Topic topic);
    void send_subscriptions(core::Topic topic, Epoch to);
    void retry();

    core::Hub& hub_;
    Links& links_;
    Leases& leases_;
    std::map<ConnectionId, Pending> pending_;
    std::deque<std::tuple<Instant, ConnectionId, std::uint64_t>> timeouts_;
    std::unordered_map<core::Topic, Epoch> owners_;  ///< Of other nodes' topics that are in use here.
    std::set<core::Topic> unplaced_;                 ///< In use here, with no known owner.
    std::set<core::Topic> being_located_;
    bool is_leader_ = false;
    Instant next_retry_;
    Instant next_sweep_;
    std::uint64_t last_number_ = 0;
};

}  // namespace marienbad::cluster
