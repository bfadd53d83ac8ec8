#include "server/core/session/delivery.hpp"

namespace marienbad::core {

void Delivery::publish(const Event& event, const Broadcast& broadcast) {
    if (event.to.kind == Topic::Kind::everyone) {
        return send_to_everyone(event, broadcast.message);
    }
    if (const auto* asides = get_if<protocol::Asides>(&broadcast.message)) {
        return send_asides(event, *asides);
    }
    const auto* state = get_if<protocol::State>(&broadcast.message);
    players_.clear();
    spectators_.clear();
    for (Member& member : connections_.candidates(event)) {
        const bool has_seen_it = state != nullptr && state->version <= member.version;
        if (!event.audience.includes(member) || has_seen_it ||
            (broadcast.speaker && !hears(member, *broadcast.speaker))) {
            continue;
        }
        const bool seated = event.audience.is_seated(member.player);
        (seated ? players_ : spectators_).push_back(member.connection);
        if (state != nullptr) {
            member.version = state->version;
            member.seated = seated;
        }
    }
    if (!players_.empty() || !spectators_.empty()) {
        clients_.broadcast(event.to, broadcast.message, players_, spectators_);
    }
    if (broadcast.ends) {
        // From the back, so that removing a large crowd does not shift the rest of it each time.
        const auto unsubscribe = [&](ConnectionId each) { connections_.unsubscribe(connections_.at(each), event.to); };
        std::for_each(spectators_.rbegin(), spectators_.rend(), unsubscribe);
        std::for_each(players_.rbegin(), players_.rend(), unsubscribe);
    }
}

void Delivery::send_to_everyone(const Event& event, const protocol::Message& message) {
    std::vector<ConnectionId> everyone;
    for (const auto& [connection, session] : connections_.all()) {
        if (session->identity) {
            everyone.push_back(connection);
        }
    }
    clients_.broadcast(event.to, message, {}, everyone);
}

void Delivery::send_asides(const Event& event, const protocol::Asides& asides) {
    for (const Member& member : connections_.candidates(event)) {
        protocol::Asides wanted = event.audience.includes(member) ? asides : protocol::Asides{};
        filter(member.connection, event.to, wanted.chat);
        if (!wanted.chat.empty()) {
            clients_.reply(member.connection, wanted, {});
        }
    }
}

void Delivery::publish(const Event& event, const NotifyIfAbsent& notify) {
    for (const Member& member : connections_.candidates(event)) {
        const Member* inside = connections_.member(Topic::of(notify.room), member.connection);
        const bool is_absent = inside == nullptr || inside->options.attention == Attention::away;
        if (is_absent && !invitations_.is_invited_to(member.connection, notify.room)) {
            clients_.reply(member.connection, notify.message, {});
        }
    }
}

bool Delivery::hears(const Member& member, PlayerId speaker) const {
    const auto muted = muted_.find(member.connection);
    const bool is_unwanted =
        muted != muted_.end() &&
        (muted->second.contains(speaker) || connections_.at(member.connection).identity->blocked.contains(speaker));
    return speaker == member.player || !(member.muted || is_unwanted);
}

void Delivery::filter(ConnectionId connection, Topic room, std::vector<protocol::ChatEntry>& chat) {
    if (const Member* member = connections_.member(room, connection)) {
        std::erase_if(chat, [&](const auto& each) {
            return !hears(*member, parse_player_id(each.from.id).value_or(PlayerId{}));
        });
    }
}

void Delivery::set_muted(const Session& session, const Answer& answer) {
    const bool muted = answer.then == Answer::Then::mute;
    if (answer.whom && muted) {
        muted_[session.connection].insert(*answer.whom);
    } else if (answer.whom) {
        muted_[session.connection].erase(*answer.whom);
    } else if (Member* member = connections_.member(answer.at, session.connection)) {
        member->muted = muted;
    }
}

bool Delivery::can_mute_more(ConnectionId connection) const {
    const auto muted = muted_.find(connection);
    return muted == muted_.end() || muted->second.size() < max_blocked;
}

void Delivery::note_blocks(const Session& session) {
    if (!session.identity->blocked.empty()) {
        muted_.try_emplace(session.connection);
    }
}

}  // namespace marienbad::core
