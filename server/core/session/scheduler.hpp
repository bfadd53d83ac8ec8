#pragma once

#include "server/core/session/connections.hpp"

namespace marienbad::core {

/// Decides when a connection's next request may start: at once, when its sender is out of debt, or in the server's
/// spare time.
class Scheduler {
public:
    Scheduler(Context& context, Connections& connections) : context_(context), connections_(connections) {}

    /// Whether `next` may start now. If not, `release_from_debt` or `release_background` returns the session later.
    bool try_start(Session& session, const QueuedRequest& next);
    /// A session whose debt has been paid, if there is one.
    Session* release_from_debt();
    /// The session that has waited longest for spare time, if there is one.
    Session* release_background();
    void charge_reply(const Session& session, std::size_t bytes);
    /// For a connection that has closed: drops a request that waits for a debt. Returns false if a request has been
    /// paid for, and is still to be served.
    bool try_drop(Session& session);

    [[nodiscard]] bool has_background_work() const { return !background_.empty(); }
    [[nodiscard]] std::size_t waiting() const { return background_.size() + ledger_.waiting(); }
    [[nodiscard]] Instant next_deadline() const { return ledger_.next_deadline(); }
    [[nodiscard]] std::size_t entry_count() const { return background_.size() + ledger_.entry_count(); }

private:
    using Stage = ScheduleState::Stage;

    [[nodiscard]] Work work_of(const Session& session, const QueuedRequest& request) const;
    [[nodiscard]] int cost_of(const Session& session, const QueuedRequest& request) const;
    void admit(Session& session, bool can_wait);
    void make_way_for_move(Session& session);

    Context& context_;
    Connections& connections_;
    Ledger ledger_{context_.limiter, context_.now};
    std::deque<ConnectionId> background_;
};

}  // namespace marienbad::core
