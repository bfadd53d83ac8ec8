#include "server/core/session/subscribers.hpp"

#include <algorithm>
#include <utility>

namespace marienbad::core {

const Subscribers::Member* Subscribers::find(Topic topic, ConnectionId connection) const {
    const auto all = members(topic);
    const auto found = std::ranges::lower_bound(all, connection, {}, &Member::connection);
    return found == all.end() || found->connection != connection ? nullptr : &*found;
}

Subscribers::Member* Subscribers::find(Topic topic, ConnectionId connection) {
    return const_cast<Member*>(std::as_const(*this).find(topic, connection));
}

std::span<const Subscribers::Member> Subscribers::members(Topic topic) const {
    const auto found = topics_.find(topic);
    return found == topics_.end() ? std::span<const Member>{} : found->second;
}

std::span<Subscribers::Member> Subscribers::members(Topic topic) {
    const auto found = topics_.find(topic);
    return found == topics_.end() ? std::span<Member>{} : found->second;
}

std::span<Subscribers::Member> Subscribers::candidates(const Event& event) {
    if (!event.audience.connection) {
        return members(event.to);
    }
    Member* member = find(event.to, *event.audience.connection);
    return {member, member == nullptr ? 0U : 1U};
}

void Subscribers::add(Topic topic, const Subscription& subscription) {
    if (Member* member = find(topic, subscription.connection)) {
        *member = {subscription, member->muted, 0,
                   member->next_probe};  // It has asked again, so it gets the state again.
    } else {
        auto& all = topics_[topic];
        all.insert(std::ranges::upper_bound(all, subscription.connection, {}, &Member::connection), {subscription});
    }
}

void Subscribers::remove(Topic topic, ConnectionId connection) {
    if (Member* member = find(topic, connection)) {
        auto& all = topics_.at(topic);
        all.erase(all.begin() + (member - all.data()));
        if (all.empty()) {
            topics_.erase(topic);
        }
    }
}

std::vector<ConnectionId> Subscribers::deliver(const Event& event, const std::function<bool(ConnectionId)>& hears) {
    const auto* state = get_if<protocol::State>(&get<Broadcast>(event.what).message);
    players_.clear();
    spectators_.clear();
    for (Member& member : candidates(event)) {
        const bool seen = state != nullptr && state->version <= member.version;
        const bool muted = get<Broadcast>(event.what).speaker.value_or(member.player) != member.player &&
                           (member.muted || !hears(member.connection));
        if (event.audience.includes(member) && !seen && !muted) {
            member.version = state != nullptr ? state->version : member.version;
            (event.audience.is_seated(member.player) ? players_ : spectators_).push_back(member.connection);
        }
    }
    if (!players_.empty() || !spectators_.empty()) {
        clients_.broadcast(event.to, get<Broadcast>(event.what).message, players_, spectators_);
    }
    const auto found = get<Broadcast>(event.what).ends ? topics_.find(event.to) : topics_.end();
    if (found == topics_.end()) {
        return {};
    }
    std::erase_if(found->second, [&](const Member& member) { return event.audience.includes(member); });
    if (found->second.empty()) {
        topics_.erase(found);
    }
    std::vector<ConnectionId> removed = players_;
    removed.insert(removed.end(), spectators_.begin(), spectators_.end());
    return removed;
}

}  // namespace marienbad::core
