#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "server/core/context.hpp"
#include "server/store/lease.hpp"
#include "server/store/worker.hpp"

namespace marienbad::cluster {

/// Twice a second, on a connection of its own: renews this node's lease, ends those that have run out, adopts rooms
/// that have no owner, and learns who else is there.
class LeaseKeeper {
public:
    struct Round {
        store::Epoch epoch{};
        std::vector<store::Epoch> members;
        std::vector<core::Room> adopted;
    };

    /// Takes the first lease before it returns, or throws.
    LeaseKeeper(const core::Context& context, const std::string& database_url, store::Worker::Post post,
                std::function<void(Round)> on_round);

    void advance();
    [[nodiscard]] core::Instant next_deadline() const { return busy_ || lost_ ? core::never : next_round_; }
    /// Brings the next round forward.
    void hurry();

    /// The lease cannot have run out, even by a database clock that has gone on while this process was frozen.
    [[nodiscard]] bool in_force() const { return !lost_ && !failing_ && context_.now.instant < safe_until_; }
    /// Others have taken this node's rooms. Once it has forgotten them, it may `start_over`.
    [[nodiscard]] bool lost() const { return lost_; }
    void start_over();
    /// Gives the rooms away for good.
    void give_up(std::function<void()> done);

    [[nodiscard]] store::Epoch epoch() const { return epoch_; }
    [[nodiscard]] std::int64_t cluster_id() const { return cluster_id_; }

private:
    std::unique_ptr<store::Database> open(const std::string& database_url);
    void finish_round(Round round, core::Instant began, const std::exception_ptr& failure);

    const core::Context& context_;
    std::function<void(Round)> on_round_;
    store::Epoch epoch_{};
    std::int64_t cluster_id_ = 0;
    core::Instant next_round_;
    core::Instant safe_until_;
    core::Instant reaps_from_;
    bool busy_ = false;
    bool failing_ = false;
    bool lost_ = false;
    bool wants_lease_ = false;
    bool retired_ = false;
    store::Worker worker_;
};

}  // namespace marienbad::cluster
