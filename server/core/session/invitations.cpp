#include "server/core/session/invitations.hpp"

namespace marienbad::core {

void Invitations::publish(const Event& event, const Invite& invite) {
    for (const Member& member : connections_.candidates(event)) {
        const Member* inside = connections_.member(Topic::of(invite.room), member.connection);
        const bool is_there = inside != nullptr && inside->options.attention != Attention::away;
        const auto earlier = pending_.find(member.connection);
        const bool has_own_game = earlier != pending_.end() && earlier->second.from != event.to;
        const bool is_needless = (event.to.kind == Topic::Kind::tv && has_own_game) ||
                                 (event.to.kind == Topic::Kind::tournament && is_there);
        if (event.audience.includes(member) && !is_needless) {
            pending_[member.connection] = {invite, event.to, context_.now.instant};
            connections_.wake(connections_.at(member.connection));
        }
    }
}

bool Invitations::is_due(const Session& session) const {
    const auto found = pending_.find(session.connection);
    // A phone that is asleep can stay connected for most of a minute. It must not take a seat that others wait for.
    return found != pending_.end() && found->second.due && !session.gone &&
           !(found->second.sits && session.probe.is_quiet_at(found->second.sent));
}

bool Invitations::is_invited_to(ConnectionId connection, RoomCode room) const {
    const auto found = pending_.find(connection);
    return found != pending_.end() && found->second.room == room && !found->second.sits;
}

protocol::Request Invitations::accept(Session& session) {
    pending_.at(session.connection).due = false;
    const Pending invitation = pending_.at(session.connection);
    const Topic room = Topic::of(invitation.room);
    const bool from_tv = invitation.from.kind == Topic::Kind::tv;
    if (invitation.from == Topic::queue() && invitation.tries == 0) {
        connections_.leave(session, invitation.from);
    }
    if (!from_tv) {
        keep(session.connection, room);
    }
    if (from_tv || invitation.from.kind == Topic::Kind::tournament) {
        if (Topic& visited = visits_[{session.connection, invitation.from}]; visited != room) {
            connections_.leave(session, visited);
            visited = from_tv && session.subscriptions.contains(room) ? Topic{} : room;
        }
    }
    const protocol::request::InRoom named{invitation.room.str()};
    return invitation.sits ? protocol::Request{protocol::request::Join{named}} : protocol::request::Watch{named};
}

void Invitations::keep(ConnectionId connection, Topic room) {
    if (const auto visit = visits_.find({connection, {Topic::Kind::tv}});
        visit != visits_.end() && visit->second == room) {
        visits_.erase(visit);
    }
}

Invitations::Settled Invitations::settle(const Session& session, const InFlight& request, const Answer& answer) {
    constexpr Millis retry_interval{500};
    constexpr int most_tries = 60;
    if (answer.then == Answer::Then::subscribe && !request.from_invitation) {
        keep(session.connection, answer.at);
    } else if (answer.then == Answer::Then::unsubscribe) {
        visits_.erase({session.connection, answer.at});
    }
    const auto found = pending_.find(session.connection);
    if (found == pending_.end()) {
        return Settled::send;
    }
    Pending& invitation = found->second;
    const bool from_queue = invitation.from == Topic::queue();
    if (!request.from_invitation) {
        const bool has_left_inviter = answer.then == Answer::Then::unsubscribe && answer.at == invitation.from;
        if (has_left_inviter && !from_queue) {
            pending_.erase(found);
        } else if (has_left_inviter && !session.gone) {
            invitation.due = true;  // An `ok` for leaving the queue must never be followed by a game.
            return Settled::ask_again;
        }
        return Settled::send;
    }
    const auto* error = get_if<protocol::Error>(&answer.reply);
    if (invitation.due) {  // A newer invitation has come meanwhile.
        return error == nullptr ? Settled::send : Settled::drop;
    }
    if (error != nullptr && error->code == protocol::ErrorCode::unavailable && ++invitation.tries < most_tries) {
        retries_.push(context_.now.instant + retry_interval, session.connection);
        return Settled::drop;
    }
    const bool from_tv = invitation.from.kind == Topic::Kind::tv;
    pending_.erase(found);
    if (error != nullptr && from_tv) {
        return Settled::skip;
    }
    // Only the queue invites just once, so only its client must hear of a failure.
    return error == nullptr || from_queue ? Settled::send : Settled::drop;
}

void Invitations::forget(ConnectionId connection) {
    pending_.erase(connection);
    visits_.erase(visits_.lower_bound({connection, {}}), visits_.lower_bound({connection, {Topic::Kind::everyone}}));
}

void Invitations::advance() {
    while (const auto connection = retries_.pop(context_.now.instant)) {
        if (const auto found = pending_.find(*connection); found != pending_.end()) {
            found->second.due = true;
            connections_.wake(connections_.at(found->first));
        }
    }
    shrink_if_sparse(pending_);
}

}  // namespace marienbad::core
