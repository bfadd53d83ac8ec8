#include "server/core/session/scheduler.hpp"

namespace marienbad::core {

Work Scheduler::work_of(const Session& session, const QueuedRequest& request) const {
    const protocol::Traits& traits = request.traits;
    if (traits.to == protocol::Destination::room && request.topic && (traits.is_move || traits.enters)) {
        const Member* member = connections_.member(*request.topic, session.connection);
        if (member != nullptr ? member->seated : session.welcome_rooms.contains(request.topic->room())) {
            return traits.is_move ? Work::move : Work::play;  // A player who returns to their game is not just reading.
        }
    }
    return traits.only_reads ? Work::read : Work::play;
}

int Scheduler::cost_of(const Session& session, const QueuedRequest& request) const {
    // A crowd is written to in batches. A move does not pay for those, or players would pay for being watched.
    constexpr std::size_t written_at_once = 16;
    constexpr std::size_t batch = 8;
    const protocol::Traits& traits = request.traits;
    if (traits.to != protocol::Destination::room || !request.topic || !session.subscriptions.contains(*request.topic)) {
        return traits.cost;
    }
    const std::size_t audience = connections_.members(*request.topic).size();
    const std::size_t told = std::min(audience, written_at_once);
    if (traits.rate == protocol::Allowance::chat) {
        return traits.cost + static_cast<int>(std::max(told, audience / batch));
    }
    return traits.cost + (traits.can_wait ? 0 : static_cast<int>(told));
}

bool Scheduler::try_start(Session& session, const QueuedRequest& next) {
    ScheduleState& state = session.schedule;
    if (state.stage_ == Stage::none) {
        const bool is_free = session.is_operator || !context_.settings.limits.enforced;
        state.ticket_ = is_free ? Ledger::Ticket{}
                                : Ledger::Ticket{session.subject(), work_of(session, next), cost_of(session, next)};
        state.stage_ = Stage::in_debt;
        if (is_free || ledger_.admit(state.ticket_)) {
            admit(session, next.traits.can_wait);
        }
    }
    if (state.stage_ != Stage::ready) {
        make_way_for_move(session);
    }
    const bool is_ready = state.stage_ == Stage::ready;
    state.stage_ = is_ready ? Stage::none : state.stage_;
    return is_ready;
}

void Scheduler::admit(Session& session, bool can_wait) {
    constexpr std::size_t long_queue = 1000;
    session.schedule.stage_ = can_wait ? Stage::in_background : Stage::ready;
    if (can_wait) {
        background_.push_back(session.connection);
    }
    if (can_wait && background_.size() > long_queue) {
        context_.limiter.on_overload(Overload::server, "", session.origin.ip_address);
    }
}

/// A connection's requests are served in order, so a chat message that waits for its IP address would hold up the
/// player's move behind it. A few such requests are therefore let through.
void Scheduler::make_way_for_move(Session& session) {
    ScheduleState& state = session.schedule;
    const auto is_move = [&](const QueuedRequest& each) { return work_of(session, each) == Work::move; };
    if (state.ticket_.work == Work::move || std::ranges::none_of(session.backlog, is_move)) {
        return;
    }
    if (!context_.limiter.take("before_move", session.subject())) {
        return context_.limiter.report("before_move", session.subject());
    }
    if (state.stage_ == Stage::in_debt) {
        ledger_.withdraw(state.ticket_);
        ledger_.charge(state.ticket_, state.ticket_.units);
    } else {
        std::erase(background_, session.connection);
    }
    state.stage_ = Stage::ready;
}

Session* Scheduler::release_from_debt() {
    const auto ticket = ledger_.release();
    Session* session = ticket ? &connections_.at(ticket->subject.connection) : nullptr;
    if (session != nullptr) {
        admit(*session, !session->backlog.empty() && session->backlog.front().traits.can_wait);
    }
    return session;
}

Session* Scheduler::release_background() {
    if (background_.empty()) {
        return nullptr;
    }
    Session& session = connections_.at(background_.front());
    background_.pop_front();
    session.schedule.stage_ = Stage::ready;
    return &session;
}

void Scheduler::charge_reply(const Session& session, std::size_t bytes) {
    constexpr std::size_t bytes_a_unit = 512;
    if (bytes >= bytes_a_unit && !session.is_operator) {
        ledger_.charge(session.schedule.ticket_, static_cast<int>(bytes / bytes_a_unit));
    }
}

bool Scheduler::try_drop(Session& session) {
    if (session.schedule.stage_ == Stage::in_debt) {
        ledger_.withdraw(session.schedule.ticket_);
    }
    return session.schedule.stage_ != Stage::in_background;
}

}  // namespace marienbad::core
