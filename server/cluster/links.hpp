#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "server/cluster/dispatches.hpp"
#include "server/store/records.hpp"

namespace marienbad::cluster {

using store::Epoch;

/// Carries messages between nodes. Messages from one node to another stay in order, but any may be dropped during a
/// reconnection or when the receiver is slow. Links detects such losses.
class Transport {
public:
    using Receiver = std::function<void(std::string_view payload)>;

    static constexpr std::size_t max_payload = std::size_t{256} * 1024;

    virtual ~Transport() = default;
    /// Receives the messages that are sent to `self`, and stops receiving those for any earlier epoch.
    virtual void listen(Epoch self, Receiver receiver) = 0;
    /// Drops the message while there is no connection, so that nothing stale is delivered after an outage.
    virtual void send(Epoch to, std::string_view payload) = 0;
    [[nodiscard]] virtual bool connected() const = 0;
};

/// A numbered stream of messages to each other node. The dispatches of one cycle of the loop are batched. Idle streams
/// carry a heartbeat, so a loss soon shows as a gap in the numbers. Each message also acknowledges the last one
/// received. A peer is "in touch" while it is healthy and keeps acknowledging, which proves that both directions work.
class Links {
public:
    struct Arrival {
        Epoch from{};
        bool known = false;      ///< False if the sender holds no lease that this node has heard of.
        bool after_gap = false;  ///< An earlier message was lost, or the sender has been out of touch.
        std::vector<Dispatch> dispatches;
    };

    static constexpr Millis heartbeat_interval{250};
    static constexpr Millis out_of_touch_after{1000};

    Links(const Moment& now, Transport& transport) : now_(now), transport_(transport) {}

    /// Forgets all peers and takes a new epoch, which is this node's id. Epoch 0 means that it has no lease.
    void become(Epoch self);
    /// Sets the nodes that hold a lease, oldest first. Returns the former peers that are not among them.
    std::vector<Epoch> set_members(const std::vector<Epoch>& members);

    /// The dispatch is dropped if `to` is not a peer.
    void send(Epoch to, const Dispatch& dispatch);
    void send_to_all(const Dispatch& dispatch);
    void flush(bool healthy);
    [[nodiscard]] Instant next_deadline() const { return next_heartbeat_; }
    [[nodiscard]] Arrival receive(std::string_view payload);

    [[nodiscard]] Epoch self() const { return self_; }
    [[nodiscard]] bool is_peer(Epoch node) const { return peers_.contains(node); }
    [[nodiscard]] bool is_in_touch(Epoch peer) const {
        return now_.instant < peers_.at(peer).answered_at + out_of_touch_after;
    }
    /// Whether other nodes have been reporting that they are healthy, with no break, for the last `period`.
    [[nodiscard]] bool has_heard_of_health_for(Millis period) const {
        return hears_of_health() && health_heard_since_ + period <= now_.instant;
    }
    [[nodiscard]] std::vector<Epoch> peers() const;
    [[nodiscard]] Epoch oldest() const { return peers_.empty() ? self_ : std::min(self_, peers_.begin()->first); }

private:
    struct Peer {
        std::uint64_t sent = 0;
        std::uint64_t received = 0;
        std::uint64_t acknowledged = 0;
        Instant answered_at;  ///< When `acknowledged` last increased.
        std::string unsent;   ///< Dispatches as JSON, each after a comma.
    };

    void transmit(Epoch to, Peer& peer);
    [[nodiscard]] bool hears_of_health() const { return now_.instant < health_heard_at_ + out_of_touch_after; }

    const Moment& now_;
    Transport& transport_;
    Epoch self_{};
    std::map<Epoch, Peer> peers_;
    Instant next_heartbeat_;
    Instant health_heard_at_;
    Instant health_heard_since_;
    bool healthy_ = false;
};

}  // namespace marienbad::cluster
