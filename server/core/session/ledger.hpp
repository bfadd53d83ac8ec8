#pragma once

#include <deque>
#include <map>
#include <optional>
#include <unordered_map>

#include "server/model/bucket.hpp"
#include "server/model/settings.hpp"

namespace marienbad::core {

/// Each kind has its own allowance, so that a neighbour who reads too much delays nobody's move.
enum class Work : std::uint8_t {
    play,   ///< Is done at once.
    chore,  ///< Is done in spare time.
    door,   ///< Connections, HTTP and pings.
};

/// Charges work to the player and to the address that caused it, and makes those who are in debt wait their turn.
/// Nothing is refused. A unit of work is about what it takes to send one short message.
class Ledger {
public:
    /// A connection's next request. A connection has one at most here, which bounds the queues.
    struct Ticket {
        ConnectionId connection{};
        std::uint64_t address = 0;  ///< A hash.
        std::optional<PlayerId> player{};
        Work work = Work::play;
        int units = 0;
    };
    enum class Debtor : std::uint8_t { nobody, player, address };

    explicit Ledger(const Limits& limits) : limits_(limits) {}

    /// Charges the ticket, or else keeps it until the one that this returns is out of debt.
    Debtor admit(const Ticket& ticket, Instant now);
    /// Charges a ticket that was kept and whose turn has come.
    std::optional<Ticket> release(Instant now);
    void withdraw(const Ticket& ticket);
    /// Charges what turned out to be needed besides.
    void charge(const Ticket& ticket, int units, Instant now);
    /// Charges work at the door, and returns how long it must wait.
    Instant::duration reserve(std::uint64_t address, int units, Instant now);

    [[nodiscard]] Instant next_deadline() const { return due_.empty() ? never : due_.begin()->first; }
    [[nodiscard]] std::size_t waiting() const;
    /// Forgets those who owe nothing.
    void sweep(Instant now);
    [[nodiscard]] std::size_t entry_count() const { return balances_.size() + lanes_.size() + due_.size(); }

private:
    /// A player or an address, and a kind of work.
    enum class Account : std::uint64_t {};

    [[nodiscard]] static Account account_of(const Ticket& ticket, Debtor whose);
    [[nodiscard]] Rate pace_of(Account account) const;
    [[nodiscard]] Instant solvent_at(Account account) const;
    /// Keeps the ticket if that account is in debt, or if others already wait for it.
    bool keeps(const Ticket& ticket, Debtor whose, Instant now);

    const Limits& limits_;
    std::unordered_map<Account, Bucket> balances_;
    std::map<Account, std::deque<Ticket>> lanes_;
    std::multimap<Instant, Account> due_;  ///< An entry for each lane.
};

}  // namespace marienbad::core
