#pragma once

#include <deque>
#include <map>

#include "server/core/limits/limiter.hpp"

namespace marienbad::core {

/// Which allowances a request is charged to.
enum class Work : std::uint8_t {
    move,  ///< The player's allowance for playing, and never the IP address's. So no neighbour can delay a move.
    play,  ///< The player's and the IP address's allowances for playing.
    read,  ///< Their allowances for reading.
};

/// Makes requests wait, in order, while their player or their IP address is in debt with the Limiter.
class Ledger {
public:
    /// A connection's next request. Each connection has one ticket here at most, which bounds the queues.
    struct Ticket {
        Subject subject;
        Work work = Work::play;
        int units = 0;
    };

    Ledger(Limiter& limiter, const Moment& now) : limiter_(limiter), now_(now) {}

    /// Charges the ticket and returns true, or else keeps it for `release`.
    bool admit(const Ticket& ticket);
    /// Charges and returns a ticket that need not wait any longer.
    std::optional<Ticket> release();
    void withdraw(const Ticket& ticket);
    void charge(const Ticket& ticket, int units);

    [[nodiscard]] Instant next_deadline() const { return due_.empty() ? never : due_.begin()->first; }
    [[nodiscard]] std::size_t waiting() const { return waiting_; }
    [[nodiscard]] std::size_t entry_count() const { return queues_.size() + due_.size(); }

private:
    using Account = std::pair<std::size_t, std::uint64_t>;  ///< A rule's index, and the subject's key under that rule.

    /// Keeps the ticket if its subject is in debt under the rule, or if others are already waiting for that debt.
    bool hold(const Ticket& ticket, Rule rule);

    Limiter& limiter_;
    const Moment& now_;
    std::map<Account, std::deque<Ticket>> queues_;
    std::multimap<Instant, std::pair<Rule, Account>> due_;  ///< When to look at each queue again.
    std::size_t waiting_ = 0;
};

}  // namespace marienbad::core
