#include "server/core/session/connections.hpp"

namespace marienbad::core {

void Connections::add(ConnectionId connection, Origin origin) {
    sessions_[connection] = std::make_unique<Session>(Session{connection, std::move(origin)});
}

void Connections::remove(Session& session) {
    while (!session.subscriptions.empty()) {
        leave(session, *session.subscriptions.begin());
    }
    unsubscribe(session, Topic::of(session.player()));
    unsubscribe(session, {Topic::Kind::programs});
    sessions_.erase(sessions_.find(session.connection));
}

void Connections::dismiss(Session& session, Dismissal why) {
    session.backlog.clear();
    if (!std::exchange(session.gone, true)) {
        wake(session);
        clients_.dismiss(session.connection, why);
    }
}

Session* Connections::find(ConnectionId connection) const {
    const auto found = sessions_.find(connection);
    return found == sessions_.end() ? nullptr : found->second.get();
}

void Connections::subscribe(Session& session, Topic topic, const SubscriptionOptions& options) {
    if (Member* existing = member(topic, session.connection)) {
        existing->options = options;
        existing->version = 0;  // The client has asked again, so it gets the state again.
        return;
    }
    auto& members = topics_[topic];
    members.insert(std::ranges::upper_bound(members, session.connection, {}, &Member::connection),
                   Member{{session.connection, session.player(), options}});
    if (topic.kind != Topic::Kind::player && topic.kind != Topic::Kind::programs) {
        session.subscriptions.insert(topic);
    }
}

void Connections::unsubscribe(Session& session, Topic topic) {
    session.subscriptions.erase(topic);
    if (const Member* found = member(topic, session.connection)) {
        auto& members = topics_.at(topic);
        members.erase(members.begin() + (found - members.data()));
        if (members.empty()) {
            topics_.erase(topic);
        }
    }
}

void Connections::leave(Session& session, Topic topic) {
    if (session.subscriptions.contains(topic)) {
        unsubscribe(session, topic);
        context_.service->unsubscribe(topic, session.connection);
    }
}

std::span<Member> Connections::members(Topic topic) {
    const auto found = topics_.find(topic);
    return found == topics_.end() ? std::span<Member>{} : found->second;
}

Member* Connections::member(Topic topic, ConnectionId connection) {
    const auto all = members(topic);
    const auto found = std::ranges::lower_bound(all, connection, {}, &Member::connection);
    return found == all.end() || found->connection != connection ? nullptr : &*found;
}

std::span<Member> Connections::candidates(const Event& event) {
    if (!event.audience.connection) {
        return members(event.to);
    }
    Member* only = member(event.to, *event.audience.connection);
    return {only, only == nullptr ? 0U : 1U};
}

void Connections::shrink() {
    shrink_if_sparse(sessions_);
    shrink_if_sparse(topics_);
}

}  // namespace marienbad::core
