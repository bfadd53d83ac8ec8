#include "server/cluster/forwarder.hpp"

#include <algorithm>
#include <span>

namespace marienbad::cluster {
namespace {

constexpr Millis retry_interval{50};
/// How often unused entries of `owners_` are dropped. That is too slow for each retry, and a stale one gets NotMine.
constexpr Millis sweep_interval{5000};
constexpr std::size_t subscriptions_per_dispatch = 1000;

}  // namespace

using core::Topic;

bool Forwarder::is_own(Topic topic) const {
    if (topic.kind == Topic::Kind::room) {
        return hub_.rooms().find(topic.room()) != nullptr;
    }
    return !topic.belongs_to_leader() || is_leader_;
}

void Forwarder::call(core::Call call) {
    if (is_own(call.to)) {
        return hub_.call(std::move(call));
    }
    const ConnectionId connection = call.connection;
    pending_[connection] = {std::move(call), ++last_number_, std::nullopt};
    timeouts_.emplace_back(hub_.now() + call_timeout, connection, last_number_);
    route(connection);
}

void Forwarder::route(ConnectionId connection) {
    Pending& pending = pending_.at(connection);
    const Topic to = pending.call.to;
    if (is_own(to)) {
        hub_.call(std::move(pending_.extract(connection).mapped().call));
    } else if (const auto owner = owners_.find(to); owner != owners_.end()) {
        transmit(pending, owner->second);
    } else if (unlocated_.insert(to).second) {
        locate(to);
    }
}

void Forwarder::transmit(Pending& pending, Epoch to) {
    pending.sent_to = to;
    const core::Call& call = pending.call;
    const core::Member* member = hub_.connections().member(call.to, call.connection);
    links_.send(to, dispatch::Call{pending.number,
                                   call.connection,
                                   call.player,
                                   call.request,
                                   member != nullptr ? std::optional{dispatch::SubscriptionOptions{member->options}}
                                                     : std::nullopt,
                                   {call.options},
                                   call.player_created.time_since_epoch().count(),
                                   call.by_operator,
                                   call.invited});
}

void Forwarder::finish(ConnectionId connection, const core::Answer& answer) {
    pending_.erase(connection);
    hub_.sessions().answer(connection, answer);
}

std::vector<ConnectionId> Forwarder::unsent_calls(std::optional<Topic> to) const {
    std::vector<ConnectionId> connections;
    for (const auto& [connection, pending] : pending_) {
        if (!pending.sent_to && pending.call.to == to.value_or(pending.call.to)) {
            connections.push_back(connection);
        }
    }
    return connections;
}

void Forwarder::subscribe(Topic to, const core::Subscription& subscription) {
    if (is_own(to)) {
        hub_.subscribe(to, subscription);
    } else if (const auto owner = owners_.find(to); owner != owners_.end()) {
        links_.send(owner->second, dispatch::Subscribe{to, {{subscription}}});
    }
}

void Forwarder::unsubscribe(Topic from, ConnectionId connection) {
    if (const auto owner = owners_.find(from); owner != owners_.end()) {
        links_.send(owner->second, dispatch::Unsubscribe{from, connection});
    }
    hub_.unsubscribe(from, connection);
}

void Forwarder::handle(Epoch from, const dispatch::Answer& answer) {
    const auto found = pending_.find(answer.connection);
    if (found != pending_.end() && found->second.number == answer.number && found->second.sent_to == from) {
        if (answer.answer.then == core::Answer::Then::subscribe && answer.answer.at != found->second.call.to) {
            owners_[answer.answer.at] = from;  // The call created this topic, so the node that answered owns it.
        }
        return finish(answer.connection, answer.answer);
    }
    // A late answer to an abandoned call may have changed a subscription at the owner. Restore what the session has.
    const Topic at = answer.answer.at;
    if (answer.answer.then == core::Answer::Then::nothing || (found != pending_.end() && found->second.call.to == at)) {
        return;
    }
    if (const core::Subscription* own = hub_.connections().member(at, answer.connection)) {
        links_.send(from, dispatch::Subscribe{at, {{*own}}});
    } else {
        links_.send(from, dispatch::Unsubscribe{at, answer.connection});
    }
}

void Forwarder::handle(Epoch from, const dispatch::NotMine& not_mine) {
    const auto found = pending_.find(not_mine.connection);
    if (found != pending_.end() && found->second.number == not_mine.number) {
        found->second.sent_to.reset();
    }
    if (const auto owner = owners_.find(not_mine.topic); owner != owners_.end() && owner->second == from) {
        forget_owner(not_mine.topic);
    }
}

/// The queue and the tournaments belong to the leader (the oldest node). The store says which node owns a room.
void Forwarder::locate(Topic topic) {
    if (topic.belongs_to_leader()) {
        return set_owner(topic, links_.oldest());
    }
    if (!being_located_.insert(topic).second) {
        return;
    }
    const auto owner = std::make_shared<std::optional<Epoch>>();
    leases_.read([owner, topic](LeaseTable& table) { *owner = table.owner_of(topic.room()); },
                 [this, owner, topic](const std::exception_ptr& failure) {
                     being_located_.erase(topic);
                     if (!failure && unlocated_.contains(topic)) {
                         set_owner(topic, *owner);
                     }
                 });
}

void Forwarder::set_owner(Topic topic, std::optional<Epoch> owner) {
    if (owner && topic.belongs_to_leader() && owner == links_.self() && owner != Epoch{}) {
        is_leader_ = true;
        on_adopted(topic);
    } else if (owner && !links_.is_peer(*owner)) {
        return;  // The topic is moving between nodes. `retry` will look for its owner again.
    } else if (owner) {
        owners_[topic] = *owner;
        send_subscriptions(topic, *owner);
    } else {
        hub_.sessions().publish(
            {topic, core::Broadcast{.message = protocol::Closed{topic.room().str(), protocol::CloseReason::idle},
                                    .ends = true}});
    }
    unlocated_.erase(topic);
    for (const ConnectionId connection : unsent_calls(topic)) {
        if (owner) {
            route(connection);
        } else {
            finish(connection, {refusal("no_such_room")});
        }
    }
}

void Forwarder::forget_owner(Topic topic) {
    owners_.erase(topic);
    unlocated_.insert(topic);
}

void Forwarder::on_adopted(Topic topic) {
    owners_.erase(topic);
    unlocated_.erase(topic);
    const auto members = hub_.connections().members(topic);
    // Iterate over a copy, because the owner may end a subscription.
    for (const core::Member& subscription : std::vector(members.begin(), members.end())) {
        hub_.subscribe(topic, subscription);
    }
    hub_.repeat(topic);
}

void Forwarder::send_subscriptions(Topic topic, Epoch to) {
    for (std::span rest = hub_.connections().members(topic); !rest.empty();) {
        dispatch::Subscribe subscribe{topic};
        for (const core::Subscription& each : rest.first(std::min(rest.size(), subscriptions_per_dispatch))) {
            subscribe.subscriptions.push_back({each});
        }
        rest = rest.subspan(subscribe.subscriptions.size());
        links_.send(to, subscribe);
    }
}

void Forwarder::send_roster(Epoch to) {
    dispatch::RosterBegins begins;
    for (const auto& [connection, pending] : pending_) {
        if (pending.sent_to == to && protocol::traits_of(pending.call.request).enters) {
            begins.calling.push_back(connection);
        }
    }
    links_.send(to, begins);
    // Calls go first, so that the client gets a lost answer before the state that its call caused.
    for (auto& [connection, pending] : pending_) {
        if (pending.sent_to == to) {
            transmit(pending, to);
        }
    }
    for (const auto& [topic, owner] : owners_) {
        if (owner == to) {
            send_subscriptions(topic, to);
        }
    }
    links_.send(to, dispatch::RosterEnds{});
}

void Forwarder::on_gone(Epoch node) {
    std::vector<ConnectionId> in_doubt;
    for (auto& [connection, pending] : pending_) {
        if (pending.sent_to == node) {
            pending.sent_to.reset();
            if (!protocol::traits_of(pending.call.request).repeatable) {
                in_doubt.push_back(connection);
            }
        }
    }
    for (const ConnectionId connection : in_doubt) {
        finish(connection, {refusal("node_did_not_answer")});
    }
    for (const auto& [topic, owner] : owners_) {
        if (owner == node) {
            unlocated_.insert(topic);
        }
    }
    std::erase_if(owners_, [&](const auto& entry) { return entry.second == node; });
}

void Forwarder::start_over() {
    is_leader_ = false;
    for (const auto& [topic, members] : hub_.connections().topics()) {
        if (!is_own(topic)) {
            forget_owner(topic);
        }
    }
}

/// Retries the topics and calls that have no known owner, and forgets topics that this node no longer uses.
void Forwarder::retry() {
    std::set<Topic> called;
    for (const auto& [connection, pending] : pending_) {
        called.insert(pending.call.to);
    }
    const auto unused = [&](Topic topic) {
        return !called.contains(topic) && hub_.connections().members(topic).empty();
    };
    if (next_sweep_ <= hub_.now()) {
        next_sweep_ = hub_.now() + sweep_interval;
        std::erase_if(owners_, [&](const auto& entry) { return unused(entry.first); });
    }
    std::erase_if(unlocated_, unused);
    for (const Topic topic : std::set(unlocated_)) {
        locate(topic);
    }
    for (const ConnectionId connection : unsent_calls()) {
        route(connection);
    }
}

void Forwarder::advance() {
    const Instant now = hub_.now();
    if (next_retry_ <= now) {
        next_retry_ = now + retry_interval;
        retry();
    }
    std::set<Epoch> silent;
    for (; !timeouts_.empty(); timeouts_.pop_front()) {
        const auto [when, connection, number] = timeouts_.front();
        const auto found = pending_.find(connection);
        if (found != pending_.end() && found->second.number == number) {
            if (when > now) {
                break;
            }
            const auto sent_to = found->second.sent_to;
            finish(connection, {sent_to ? refusal("node_did_not_answer") : refusal("unavailable")});
            silent.insert(sent_to.value_or(Epoch{}));
        }
    }
    silent.erase(Epoch{});
    for (const Epoch node : silent) {
        send_roster(node);  // If the node serves those calls late, the roster undoes the subscriptions that they made.
    }
}

Instant Forwarder::next_deadline() const {
    return pending_.empty() && unlocated_.empty() ? never : next_retry_;
}

std::size_t Forwarder::entry_count() const {
    return pending_.size() + timeouts_.size() + owners_.size() + unlocated_.size() + being_located_.size();
}

}  // namespace marienbad::cluster
