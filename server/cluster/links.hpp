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

/// Carries messages between nodes. It keeps the order of what one node sends to another, and may drop any of it:
/// while it reconnects, or when the receiver is slow. Links notices that.
class Transport {
public:
    using Receiver = std::function<void(std::string_view payload)>;

    /// No message is larger than this.
    static constexpr std::size_t max_payload = std::size_t{256} * 1024;

    virtual ~Transport() = default;
    /// Receives what is sent to `self`, and no longer what is sent to the name before.
    virtual void listen(Epoch self, Receiver receiver) = 0;
    /// Drops the message while there is no connection, so that nothing stale is delivered after an outage.
    virtual void send(Epoch to, std::string_view payload) = 0;
    [[nodiscard]] virtual bool connected() const = 0;
};

/// A numbered stream of dispatches to each other node. All that one turn of the loop has for a node goes in one
/// message. Idle streams carry a heartbeat, so a loss shows as a gap in the numbers without waiting for more traffic.
/// A healthy node also says how far it has heard, which shows whether two are in touch, both ways.
class Links {
public:
    struct Arrival {
        Epoch from{};
        bool known = false;      ///< False if the sender holds no lease that this node has heard of.
        bool after_gap = false;  ///< Something before it was lost, or the two have been out of touch.
        std::vector<Dispatch> dispatches;
    };

    static constexpr Millis heartbeat_interval{250};
    static constexpr Millis out_of_touch_after{1000};

    Links(const Moment& now, Transport& transport) : now_(now), transport_(transport) {}

    /// Starts afresh under a new name, with no peers. Epoch 0 is no name at all.
    void become(Epoch self);
    /// Sets the nodes that hold a lease, oldest first, and returns those that no longer do.
    std::vector<Epoch> set_members(const std::vector<Epoch>& members);

    /// Dropped if `to` is not a peer.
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
    /// Whether any peer has lately been heard to be healthy.
    [[nodiscard]] bool hears_of_health() const { return now_.instant < health_heard_at_ + out_of_touch_after; }
    [[nodiscard]] std::vector<Epoch> peers() const;
    [[nodiscard]] Epoch oldest() const { return peers_.empty() ? self_ : std::min(self_, peers_.begin()->first); }

private:
    struct Peer {
        std::uint64_t sent = 0;
        std::uint64_t received = 0;
        std::uint64_t acknowledged = 0;
        Instant answered_at;  ///< When that last rose.
        std::string unsent;   ///< Dispatches as JSON, each after a comma.
    };

    void transmit(Epoch to, Peer& peer);

    const Moment& now_;
    Transport& transport_;
    Epoch self_{};
    std::map<Epoch, Peer> peers_;
    Instant next_heartbeat_;
    Instant health_heard_at_;
    bool healthy_ = false;
};

}  // namespace marienbad::cluster
