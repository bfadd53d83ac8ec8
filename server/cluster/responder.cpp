#include "server/cluster/responder.hpp"

#include <algorithm>

namespace marienbad::cluster {
namespace {

using core::Topic;

constexpr unsigned connection_bits = 40;
/// Must be longer than a Forwarder keeps sending the same call.
constexpr std::chrono::seconds answers_kept{10};

ConnectionId global_id(Epoch node, ConnectionId connection = {}) {
    return ConnectionId{static_cast<std::uint64_t>(node) << connection_bits | static_cast<std::uint64_t>(connection)};
}

Epoch node_of(ConnectionId connection) {
    return static_cast<Epoch>(static_cast<std::uint64_t>(connection) >> connection_bits);
}

ConnectionId local_part(ConnectionId connection) {
    return ConnectionId{static_cast<std::uint64_t>(connection) & ((std::uint64_t{1} << connection_bits) - 1)};
}

}  // namespace

bool Responder::is_remote(ConnectionId connection) {
    return node_of(connection) != Epoch{};
}

/// Another node may learn first that this one is now the leader. The queue can start early, but a tournament cannot.
bool Responder::can_own(Topic topic) const {
    if (topic.kind == Topic::Kind::tournament) {
        return links_.oldest() == links_.self();
    }
    return topic == Topic::queue() || (topic.kind == Topic::Kind::room && hub_.rooms().find(topic.room()) != nullptr);
}

void Responder::handle(Epoch from, dispatch::Call call, bool serving) {
    const ConnectionId connection = global_id(from, call.connection);
    const auto to = core::topic_of(call.request);
    const auto last = last_calls_.find(connection);
    if (!to || (last != last_calls_.end() && !last->second.answer)) {
        return;  // The last call is still running, and will be answered. A newer call is dropped and times out.
    }
    const bool again = last != last_calls_.end() && last->second.number == call.number;
    // Repeat the stored answer, except for a repeatable call that subscribed: running it again resends lost events.
    if (again &&
        (last->second.answer->then != core::Answer::Then::subscribe || !protocol::traits_of(call.request).repeatable)) {
        return links_.send(from, dispatch::Answer{call.number, call.connection, *last->second.answer});
    }
    if (!serving || !can_own(*to)) {
        return links_.send(from, dispatch::NotMine{*to, call.number, call.connection});
    }
    const SubscriptionKey key{connection, *to};
    if (call.options && !is_subscribed(key)) {
        remember(key, call.player.id);
        hub_.subscribe(*to, {connection, call.player.id, *call.options});
    } else if (!call.options && !again && is_subscribed(key)) {
        unsubscribe_remote(key);
    }
    last_calls_[connection] = {call.number, call.player.id, std::nullopt};
    // A node of version 1.1 sets `by_operator` on all of the operator's calls, even those that are not audited.
    const bool by_operator = call.by_operator && protocol::traits_of(call.request).audited;
    hub_.call({*to, connection, std::move(call.player), std::move(call.request), call.own,
               WallTime{WallTime::duration{call.player_created}}, by_operator, call.invited});
}

void Responder::answer(ConnectionId connection, const core::Answer& answer) {
    LastCall& last = last_calls_.at(connection);
    last.answer = answer;
    answered_.push(hub_.now() + answers_kept, {connection, last.number});
    const SubscriptionKey key{connection, answer.at};
    if (answer.then == core::Answer::Then::subscribe && !links_.is_peer(node_of(connection))) {
        orphans_.push_back(key);
    } else if (answer.then == core::Answer::Then::subscribe) {
        remember(key, last.player);
    } else if (answer.then == core::Answer::Then::unsubscribe) {
        forget(key);
    }
    links_.send(node_of(connection), dispatch::Answer{last.number, local_part(connection), answer});
}

void Responder::publish(const core::Event& event) {
    if (event.to.kind == Topic::Kind::player || event.to.kind == Topic::Kind::everyone) {
        return links_.send_to_all(dispatch::Event::from(event));  // The player may be on any node.
    }
    const auto found = subscribers_.find(event.to);
    if (found == subscribers_.end()) {
        return;
    }
    dispatch::Event sent = dispatch::Event::from(event);
    const bool ends = sent.broadcast.ends;
    if (const auto only = event.audience.connection) {
        sent.audience.connection = local_part(*only);
        links_.send(node_of(*only), sent);
        if (ends) {
            forget({*only, event.to});
        }
        return;
    }
    const Dispatch for_each_node = std::move(sent);
    const auto& connections = found->second;
    for (auto next = connections.begin(); next != connections.end();) {
        const Epoch node = node_of(next->first);
        links_.send(node, for_each_node);
        next = connections.lower_bound(global_id(Epoch{static_cast<std::int64_t>(node) + 1}));
    }
    if (ends) {
        subscribers_.erase(found);
    }
}

void Responder::handle(Epoch from, const dispatch::Subscribe& subscribe) {
    if (!can_own(subscribe.topic)) {
        return links_.send(from, dispatch::NotMine{subscribe.topic});
    }
    for (core::Subscription subscription : subscribe.subscriptions) {
        subscription.connection = global_id(from, subscription.connection);
        remember({subscription.connection, subscribe.topic}, subscription.player);
        hub_.subscribe(subscribe.topic, subscription);
    }
    hub_.repeat(subscribe.topic);
}

void Responder::handle(Epoch from, const dispatch::Unsubscribe& unsubscribe) {
    unsubscribe_remote({global_id(from, unsubscribe.connection), unsubscribe.topic});
}

void Responder::handle(Epoch from, const dispatch::RosterBegins& begins) {
    const std::set<ConnectionId> calling(begins.calling.begin(), begins.calling.end());
    auto& keys = unconfirmed_[from] = subscriptions_of(from);
    std::erase_if(keys, [&](const SubscriptionKey& key) { return calling.contains(local_part(key.first)); });
}

void Responder::handle(Epoch from, const dispatch::RosterEnds& /*ends*/) {
    if (const auto roster = unconfirmed_.extract(from)) {
        std::ranges::for_each(roster.mapped(), [&](const SubscriptionKey& key) { unsubscribe_remote(key); });
    }
}

void Responder::excuse(Epoch node) {
    for (const auto& [connection, topic] : subscriptions_of(node)) {
        hub_.excuse(topic, subscribers_.at(topic).at(connection));
    }
}

void Responder::on_gone(Epoch node) {
    unconfirmed_.erase(node);
    excuse(node);
    std::ranges::for_each(subscriptions_of(node), [&](const SubscriptionKey& key) { unsubscribe_remote(key); });
}

void Responder::advance() {
    std::ranges::for_each(std::exchange(orphans_, {}), [&](const SubscriptionKey& key) { unsubscribe_remote(key); });
    while (const auto expired = answered_.pop(hub_.now())) {
        const auto [caller, number] = *expired;
        if (const auto old = last_calls_.find(caller);
            old != last_calls_.end() && old->second.number == number && old->second.answer) {
            last_calls_.erase(old);
        }
    }
}

std::size_t Responder::entry_count() const {
    return subscribers_.size() + unconfirmed_.size() + orphans_.size() + last_calls_.size() + answered_.size();
}

std::set<Responder::SubscriptionKey> Responder::subscriptions_of(Epoch node) const {
    std::set<SubscriptionKey> keys;
    for (const auto& [topic, connections] : subscribers_) {
        for (auto each = connections.lower_bound(global_id(node));
             each != connections.end() && node_of(each->first) == node; ++each) {
            keys.emplace(each->first, topic);
        }
    }
    return keys;
}

bool Responder::is_subscribed(const SubscriptionKey& key) const {
    const auto found = subscribers_.find(key.second);
    return found != subscribers_.end() && found->second.contains(key.first);
}

void Responder::remember(const SubscriptionKey& key, PlayerId player) {
    subscribers_[key.second][key.first] = player;
    if (const auto roster = unconfirmed_.find(node_of(key.first)); roster != unconfirmed_.end()) {
        roster->second.erase(key);
    }
}

void Responder::forget(const SubscriptionKey& key) {
    if (const auto found = subscribers_.find(key.second); found != subscribers_.end()) {
        found->second.erase(key.first);
        if (found->second.empty()) {
            subscribers_.erase(found);
        }
    }
}

void Responder::unsubscribe_remote(const SubscriptionKey& key) {
    forget(key);
    hub_.unsubscribe(key.second, key.first);
}

}  // namespace marienbad::cluster
