#include "server/core/limits/ledger.hpp"

namespace marienbad::core {
namespace {

/// The player's rule comes first, so that a player who is in debt does not fill the queue of their IP address.
std::span<const Rule> rules_for(const Ledger::Ticket& ticket) {
    static constexpr std::array<Rule, 2> play{"player_play", "address_play"};
    static constexpr std::array<Rule, 2> read{"player_reads", "address_reads"};
    const std::span both(ticket.work == Work::read ? read : play);
    if (ticket.work == Work::move) {
        return both.first(1);
    }
    return both.subspan(ticket.subject.player == PlayerId{} ? 1 : 0);
}

}  // namespace

bool Ledger::hold(const Ticket& ticket, Rule rule) {
    const Account account{rule.index, ticket.subject.key(rule->per)};
    if (!queues_.contains(account)) {
        const Instant ready = limiter_.ready_at(rule, ticket.subject);
        if (ready <= now_.instant) {
            return false;
        }
        due_.emplace(ready, std::pair{rule, account});
    }
    queues_[account].push_back(ticket);
    ++waiting_;
    limiter_.report(rule, ticket.subject);
    return true;
}

bool Ledger::admit(const Ticket& ticket) {
    if (std::ranges::any_of(rules_for(ticket), [&](Rule rule) { return hold(ticket, rule); })) {
        return false;
    }
    charge(ticket, ticket.units);
    return true;
}

std::optional<Ledger::Ticket> Ledger::release() {
    while (next_deadline() <= now_.instant) {
        const auto [rule, account] = due_.extract(due_.begin()).mapped();
        std::deque<Ticket>& queue = queues_.at(account);
        if (queue.empty()) {
            queues_.erase(account);
            continue;
        }
        const Ticket ticket = queue.front();
        const Instant ready = limiter_.ready_at(rule, ticket.subject);
        due_.emplace(std::max(ready, now_.instant), std::pair{rule, account});
        if (ready <= now_.instant) {
            queue.pop_front();
            --waiting_;
            if (const Rule last = rules_for(ticket).back(); last.index == rule.index || !hold(ticket, last)) {
                charge(ticket, ticket.units);
                return ticket;
            }
        }
    }
    return std::nullopt;
}

void Ledger::withdraw(const Ticket& ticket) {
    const auto is_same = [&](const Ticket& each) { return each.subject.connection == ticket.subject.connection; };
    for (const Rule rule : rules_for(ticket)) {
        if (const auto queue = queues_.find({rule.index, ticket.subject.key(rule->per)}); queue != queues_.end()) {
            waiting_ -= std::erase_if(queue->second, is_same);
        }
    }
}

void Ledger::charge(const Ticket& ticket, int units) {
    for (const Rule rule : rules_for(ticket)) {
        limiter_.charge(rule, ticket.subject, units);
    }
}

}  // namespace marienbad::core
