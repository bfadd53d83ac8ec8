// The part of Sessions that passes the owners' events on.

#include <algorithm>

#include "server/core/session/sessions.hpp"

namespace marienbad::core {

void Sessions::publish(const Event& event) {
    if (event.to.kind == Topic::Kind::everyone) {
        std::vector<ConnectionId> everyone;
        for (const auto& [connection, session] : sessions_) {
            if (session->identity) {
                everyone.push_back(connection);
            }
        }
        return clients_.broadcast(event.to, get<Broadcast>(event.what).message, {}, everyone);
    }
    if (is<Invite>(event.what)) {
        return invite(event);
    }
    if (is<NotifyIfAbsent>(event.what)) {
        return call_back(event);
    }
    if (const auto* asides = get_if<protocol::Asides>(&get<Broadcast>(event.what).message)) {
        for (const auto& member : subscribers_.members(event.to)) {
            protocol::Asides screened = event.audience.includes(member) ? *asides : protocol::Asides{};
            screen_chat(*sessions_.at(member.connection), event.to, screened.chat);
            if (!screened.chat.empty()) {
                clients_.reply(member.connection, screened, {});
            }
        }
        return;
    }
    const auto hears = [&](ConnectionId connection) {
        const auto choosy = choosy_.find(connection);
        return choosy == choosy_.end() || choosy->second->hears(get<Broadcast>(event.what).speaker.value());
    };
    for (const ConnectionId removed : subscribers_.deliver(event, hears)) {
        sessions_.at(removed)->subscriptions.erase(event.to);
    }
    if (const auto* state = get_if<protocol::State>(&get<Broadcast>(event.what).message);
        state != nullptr && state->turn) {
        check_lines(event, *state);
    }
}

/// Takes out what the connection has muted or blocked.
void Sessions::screen_chat(const Session& session, Topic room, std::vector<protocol::Remark>& lines) const {
    const auto* member = lines.empty() ? nullptr : subscribers_.find(room, session.connection);
    std::erase_if(lines, [&](const protocol::Remark& line) {
        const PlayerId speaker = parse_player_id(line.from.id).value_or(PlayerId{});
        return member != nullptr && speaker != member->player && (member->muted || !session.hears(speaker));
    });
}

/// Tells each connection that is neither present in the event's room nor on its way there.
void Sessions::call_back(const Event& event) {
    for (const auto& member : subscribers_.members(event.to)) {
        const auto* inside = subscribers_.find(Topic::of(get<NotifyIfAbsent>(event.what).room), member.connection);
        const auto& invitation = sessions_.at(member.connection)->invitation;
        if ((inside == nullptr || inside->options.attention == Attention::away) &&
            !(invitation && invitation->room == get<NotifyIfAbsent>(event.what).room)) {
            clients_.reply(member.connection, get<NotifyIfAbsent>(event.what).message, {});
        }
    }
}

}  // namespace marienbad::core
