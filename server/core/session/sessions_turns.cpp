// The part of Sessions that decides when a request is served: at once, in spare time, or once it is paid for.

#include <algorithm>

#include "server/core/session/sessions.hpp"

namespace marienbad::core {
namespace {

/// More requests than this waiting for spare time are reported.
constexpr std::size_t long_queue = 1000;

/// In the ledger's units, without the size of the answer. `audience` is how many connections are in its room.
int cost_of(const protocol::Traits& traits, std::size_t audience) {
    using enum protocol::Destination;
    // A crowd is written to in batches. For a move it is free, or a player's clock would pay for being watched.
    constexpr std::size_t written_at_once = 16;
    constexpr std::size_t batch = 8;
    const std::size_t hearers = std::min(audience, written_at_once);
    switch (traits.to) {
        case session:
            return traits.repeatable ? 1 : 12;
        case room:
            return 4 + static_cast<int>(traits.rate == protocol::Allowance::chat ? std::max(hearers, audience / batch)
                                                                                 : (traits.can_wait ? 4 : hearers));
        case account:
        case new_room:
            return 24;
        default:
            return 8;
    }
}

}  // namespace

std::size_t Sessions::audience_of(const Session& session, std::optional<Topic> to) const {
    return to && session.subscriptions.contains(*to) ? subscribers_.members(*to).size() : 0;
}

Ledger::Ticket Sessions::ticket_for(const Session& session, const protocol::Inbound& inbound) const {
    Ledger::Ticket ticket{session.connection, session.address, {}, Work::play, 1};
    if (session.identity) {
        ticket.player = session.identity->player.id;
    }
    if (const auto* request = get_if<protocol::Request>(&inbound.content)) {
        const protocol::Traits traits = protocol::traits_of(*request);
        ticket.work = traits.can_wait ? Work::chore : Work::play;
        if (context_.settings.limits.enforced) {
            ticket.units = cost_of(traits, audience_of(session, topic_of(*request)));
        }
    }
    return ticket;
}

bool Sessions::has_turn(Session& session, const protocol::Inbound& next) {
    using Turn = Session::Turn;
    if (session.turn == Turn::unasked) {
        session.ticket = ticket_for(session, next);
        const auto debtor =
            session.is_operator ? Ledger::Debtor::nobody : ledger_.admit(session.ticket, context_.now.instant);
        if (debtor == Ledger::Debtor::nobody) {
            admit(session);
        } else {
            session.turn = Turn::in_debt;
            clients_.note_overload(debtor == Ledger::Debtor::player ? Overload::player : Overload::address,
                                   session.peer);
        }
    }
    const bool has_come = session.turn == Turn::come;
    session.turn = has_come ? Turn::unasked : session.turn;
    return has_come;
}

void Sessions::admit(Session& session) {
    const bool can_wait = session.ticket.work == Work::chore;
    session.turn = can_wait ? Session::Turn::queued : Session::Turn::come;
    if (can_wait) {
        chores_.push_back(session.connection);
    }
    if (can_wait && chores_.size() > long_queue) {
        clients_.note_overload(Overload::server, session.peer);
    }
}

void Sessions::admit_paid() {
    while (const auto ticket = ledger_.release(context_.now.instant)) {
        admit(*sessions_.at(ticket->connection));
        drain(ticket->connection);
    }
}

void Sessions::do_background_work() {
    if (!chores_.empty()) {
        const ConnectionId connection = chores_.front();
        chores_.pop_front();
        if (Session* session = find(connection)) {
            session->turn = Session::Turn::come;
            drain(connection);
        }
    }
}

void Sessions::charge_answer(const Session& session, std::size_t bytes) {
    constexpr std::size_t bytes_a_unit = 512;
    if (!session.is_operator) {
        ledger_.charge(session.ticket, static_cast<int>(bytes / bytes_a_unit), context_.now.instant);
    }
}

}  // namespace marienbad::core
