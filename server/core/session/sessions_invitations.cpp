// The part of Sessions that takes a connection into a room that it has not just asked for: from the queue, a line,
// the tv or a tournament.

#include <utility>

#include "server/core/session/sessions.hpp"

namespace marienbad::core {
namespace {

constexpr Millis invitation_retry{500};
constexpr int most_invitation_tries = 60;

}  // namespace

void Sessions::invite(const Event& event) {
    if (event.audience.connection) {
        Session* session = find(*event.audience.connection);
        if (session != nullptr && session->subscriptions.contains(event.to)) {
            invite(*session, event);
        }
        return;
    }
    for (const auto& member : subscribers_.members(event.to)) {
        if (event.audience.includes(member)) {
            invite(*sessions_.at(member.connection), event);
        }
    }
}

void Sessions::invite(Session& session, const Event& event) {
    const Topic::Kind from = event.to.kind;
    const auto* inside = subscribers_.find(Topic::of(get<Invite>(event.what).room), session.connection);
    const bool is_there = inside != nullptr && inside->options.attention != Attention::away;
    const bool has_a_game = session.invitation && session.invitation->from != event.to;
    const bool is_needless = (from == Topic::Kind::tv && has_a_game) || (from == Topic::Kind::tournament && is_there);
    if (!is_needless) {
        session.invitation = {get<Invite>(event.what).room, event.to, get<Invite>(event.what).sits};
        ready_.push_back(session.connection);
    }
}

/// The connection is in this room of its own accord now, and so is not taken out of it.
void Sessions::end_visit(Session& session, Topic room) {
    for (auto& [from, visited] : session.visits) {
        if (from.kind == Topic::Kind::tv && visited == room) {
            visited = {};
        }
    }
}

void Sessions::accept_invitation(Session& session) {
    Session::Invitation& invitation = *session.invitation;
    const Topic room = Topic::of(invitation.room);
    const auto leave = [&](Topic address) {
        if (session.subscriptions.erase(address) > 0) {
            subscribers_.remove(address, session.connection);
            context_.service->unsubscribe(address, session.connection);
        }
    };
    invitation.due = false;
    if (invitation.from == Topic::queue() && invitation.tries == 0) {
        leave(invitation.from);
    }
    const bool on_tv = invitation.from.kind == Topic::Kind::tv;
    if (!on_tv) {
        end_visit(session, room);
    }
    if ((on_tv || invitation.from.kind == Topic::Kind::tournament) && session.visits[invitation.from] != room) {
        leave(session.visits[invitation.from]);
        session.visits[invitation.from] = on_tv && session.subscriptions.contains(room) ? Topic{} : room;
    }
    session.busy = session.accepts_invitation = true;
    session.guesses = false;
    session.id = {};
    const protocol::request::InRoom named{invitation.room.str()};
    context_.service->call(session.call(
        room, invitation.sits ? protocol::Request{protocol::request::Join{named}} : protocol::request::Watch{named}));
}

bool Sessions::settle_invitation(Session& session, const Answer& answer) {
    auto& invitation = session.invitation;
    if (!invitation) {
        return true;
    }
    const bool from_queue = invitation->from == Topic::queue();
    const auto* error = get_if<protocol::Error>(&answer.reply);
    if (std::exchange(session.accepts_invitation, false)) {
        if (invitation->due) {  // Another has come meanwhile.
            return error == nullptr;
        }
        if (error != nullptr && error->code == protocol::ErrorCode::unavailable &&
            ++invitation->tries < most_invitation_tries) {
            invitations_due_.emplace_back(context_.now.instant + invitation_retry, session.connection);
            return false;
        }
        invitation.reset();
        return error == nullptr || from_queue;  // The others call again, or say that they will not.
    }
    if (answer.then != Answer::Then::unsubscribe || answer.at != invitation->from) {
        return true;
    }
    if (!from_queue) {
        invitation.reset();
    } else if (!session.gone) {
        // It stopped waiting too late. It is answered after it has entered, so that `ok` is never followed by a game.
        invitation->due = true;
        session.backlog.push_front({session.id, protocol::request::Unqueue{}});
        return false;
    }
    return true;
}

}  // namespace marienbad::core
