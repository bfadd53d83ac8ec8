#include "server/core/session/ledger.hpp"

#include <numeric>

namespace marienbad::core {
namespace {

constexpr int seconds_saved = 5;
constexpr int players_to_an_address = 5;

}  // namespace

Ledger::Account Ledger::account_of(const Ticket& ticket, Debtor whose) {
    const bool is_players = whose == Debtor::player;
    const std::uint64_t who = is_players ? static_cast<std::uint64_t>(ticket.player.value()) : ticket.address;
    return Account{who << 3U | static_cast<std::uint64_t>(ticket.work) << 1U | (is_players ? 1U : 0U)};
}

Rate Ledger::pace_of(Account account) const {
    const bool is_players = static_cast<std::uint64_t>(account) % 2 == 1;
    const int rate = std::max(1, limits_.work_per_second / (is_players ? players_to_an_address : 1));
    return {Instant::duration{std::chrono::seconds{1}} / rate, rate * seconds_saved};
}

Instant Ledger::solvent_at(Account account) const {
    const auto found = balances_.find(account);
    return found == balances_.end() ? Instant::min() : found->second.has_room_at(pace_of(account));
}

bool Ledger::keeps(const Ticket& ticket, Debtor whose, Instant now) {
    const Account account = account_of(ticket, whose);
    if (!lanes_.contains(account)) {
        const Instant solvent = solvent_at(account);
        if (solvent <= now) {
            return false;
        }
        due_.emplace(solvent, account);
    }
    lanes_[account].push_back(ticket);
    return true;
}

Ledger::Debtor Ledger::admit(const Ticket& ticket, Instant now) {
    if (!limits_.enforced) {
        return Debtor::nobody;
    }
    if (ticket.player && keeps(ticket, Debtor::player, now)) {
        return Debtor::player;
    }
    if (keeps(ticket, Debtor::address, now)) {
        return Debtor::address;
    }
    charge(ticket, ticket.units, now);
    return Debtor::nobody;
}

std::optional<Ledger::Ticket> Ledger::release(Instant now) {
    while (next_deadline() <= now) {
        const Account account = due_.extract(due_.begin()).mapped();
        std::deque<Ticket>& lane = lanes_.at(account);
        if (lane.empty()) {
            lanes_.erase(account);
            continue;
        }
        const Instant solvent = solvent_at(account);
        due_.emplace(std::max(solvent, now), account);
        if (solvent <= now) {
            const Ticket ticket = lane.front();
            lane.pop_front();
            if (account == account_of(ticket, Debtor::address) || !keeps(ticket, Debtor::address, now)) {
                charge(ticket, ticket.units, now);
                return ticket;
            }
        }
    }
    return std::nullopt;
}

void Ledger::withdraw(const Ticket& ticket) {
    for (const Debtor whose : {ticket.player ? Debtor::player : Debtor::address, Debtor::address}) {
        if (const auto lane = lanes_.find(account_of(ticket, whose)); lane != lanes_.end()) {
            std::erase_if(lane->second, [&](const Ticket& each) { return each.connection == ticket.connection; });
        }
    }
}

void Ledger::charge(const Ticket& ticket, int units, Instant now) {
    for (const Debtor whose : {Debtor::player, Debtor::address}) {
        if (limits_.enforced && units > 0 && (ticket.player || whose == Debtor::address)) {
            const Account account = account_of(ticket, whose);
            entry_in(balances_, account).charge(pace_of(account), now, units);
        }
    }
}

Instant::duration Ledger::reserve(std::uint64_t address, int units, Instant now) {
    const Ticket ticket{.address = address, .work = Work::door};
    const Instant solvent = std::max(now, solvent_at(account_of(ticket, Debtor::address)));
    charge(ticket, units, now);
    return solvent - now;
}

std::size_t Ledger::waiting() const {
    return std::accumulate(lanes_.begin(), lanes_.end(), std::size_t{0},
                           [](std::size_t sum, const auto& lane) { return sum + lane.second.size(); });
}

void Ledger::sweep(Instant now) {
    std::erase_if(balances_, [&](const auto& entry) { return entry.second.is_full(now); });
}

}  // namespace marienbad::core
