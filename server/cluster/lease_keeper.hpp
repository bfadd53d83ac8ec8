#pragma once

#include <functional>
#include <vector>

#include "server/cluster/leases.hpp"
#include "server/core/ports/context.hpp"

namespace marienbad::cluster {

/// Twice a second: renews this node's lease, ends those that have run out, adopts rooms that have no owner, and learns
/// who else is there. A node that is off the bus only watches, so that its rooms go to those who can serve them.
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
    /// Brings the next round forward.
    void hurry();

    /// The lease cannot have run out, even by a database clock that has gone on while this process was frozen.
    [[nodiscard]] bool in_force() const { return !lost_ && !failing_ && context_.now.instant < safe_until_; }
    /// The database answers, and still has a lease of this node's, whether or not it has run out.
    [[nodiscard]] bool still_listed() const;
    /// Others have taken this node's rooms. Once it has forgotten them, it may `start_over`.
    [[nodiscard]] bool lost() const { return lost_; }
    void start_over();
    /// Gives the rooms away for good.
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
