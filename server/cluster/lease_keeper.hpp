#pragma once

#include <functional>
#include <vector>

#include "server/cluster/leases.hpp"
#include "server/core/ports/context.hpp"

namespace marienbad::cluster {

/// Runs a round twice a second: renews this node's lease, deletes expired leases, adopts rooms with no owner, and lists
/// the nodes. Without NATS it only lists them, so that its lease expires and reachable nodes take its rooms.
class LeaseKeeper {
public:
    struct Round {
        Epoch epoch{};
        std::vector<Epoch> members;
        std::vector<Room> adopted;
    };

    LeaseKeeper(const core::Context& context, Leases& leases, const Transport& transport,
                std::function<void(Round)> on_round)
        : context_(context), leases_(leases), transport_(transport), on_round_(std::move(on_round)) {}

    void advance();
    [[nodiscard]] Instant next_deadline() const { return busy_ || lost_ ? never : next_round_; }
    /// Runs the next round as soon as possible.
    void hurry();

    /// Whether the lease is certain not to have expired, even if this process has been frozen for a while.
    [[nodiscard]] bool in_force() const { return !lost_ && !failing_ && context_.now.instant < safe_until_; }
    /// Whether the database has recently answered and still listed this node's lease, expired or not.
    [[nodiscard]] bool still_listed() const;
    /// Whether other nodes have taken this node's rooms. If so, drop them from memory and then call `start_over`.
    [[nodiscard]] bool lost() const { return lost_; }
    void start_over();
    /// Ends the lease for a shutdown, so that other nodes can adopt the rooms at once.
    void give_up(std::function<void()> done);

    [[nodiscard]] Epoch epoch() const { return epoch_; }

private:
    void finish_round(Round round, Instant began, bool renewed, const std::exception_ptr& failure);

    const core::Context& context_;
    Leases& leases_;
    const Transport& transport_;
    std::function<void(Round)> on_round_;
    Epoch epoch_{};
    Instant next_round_;
    Instant safe_until_;
    Instant reaps_from_;
    Instant answered_at_;
    bool busy_ = false;
    bool failing_ = false;
    bool lost_ = false;
    bool wants_lease_ = true;
    bool retired_ = false;
};

}  // namespace marienbad::cluster
