#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "server/cluster/bus.hpp"
#include "server/cluster/dispatches.hpp"
#include "server/store/writer.hpp"

namespace marienbad::cluster {

using store::Epoch;

/// A numbered stream of dispatches to each other node. All that one turn of the loop has for a node goes in one bus
/// message. Idle streams carry a heartbeat, so a loss shows as a gap in the numbers without waiting for more traffic.
class Links {
public:
    struct Arrival {
        Epoch from{};
        bool known = false;      ///< False if the sender holds no lease that this node has heard of.
        bool after_gap = false;  ///< Something before it was lost.
        std::vector<Dispatch> dispatches;
    };

    static constexpr core::Millis heartbeat_interval{250};

    Links(Bus& bus, std::int64_t cluster) : bus_(bus), cluster_(cluster) {}

    /// Starts afresh under a new name, with no peers.
    void become(Epoch self);
    /// Sets the nodes that hold a lease, oldest first, and returns those that no longer do.
    std::vector<Epoch> set_members(const std::vector<Epoch>& members);

    /// Dropped if `to` is not a peer.
    void send(Epoch to, const Dispatch& dispatch);
    void send_to_all(const Dispatch& dispatch);
    void flush(core::Instant now);
    [[nodiscard]] core::Instant next_deadline() const { return next_heartbeat_; }
    [[nodiscard]] Arrival receive(std::string_view payload);

    [[nodiscard]] Epoch self() const { return self_; }
    [[nodiscard]] bool is_peer(Epoch node) const { return peers_.contains(node); }
    [[nodiscard]] std::vector<Epoch> peers() const;
    /// The node with the oldest lease pairs players for everyone.
    [[nodiscard]] Epoch matchmaker() const { return peers_.empty() ? self_ : std::min(self_, peers_.begin()->first); }

private:
    struct Peer {
        std::uint64_t sent = 0;
        std::uint64_t received = 0;
        std::string unsent;  ///< Dispatches as JSON, with commas between.
    };

    [[nodiscard]] std::string subject_of(Epoch node) const;
    void transmit(Epoch to, Peer& peer);

    Bus& bus_;
    std::int64_t cluster_;
    Epoch self_{};
    std::map<Epoch, Peer> peers_;
    core::Instant next_heartbeat_;
};

}  // namespace marienbad::cluster
