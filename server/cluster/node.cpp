#include "server/cluster/node.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

namespace marienbad::cluster {
namespace {

/// A node that cannot serve for this long, while other nodes seem able to, sends its clients to them.
constexpr std::chrono::seconds move_clients_after{3};
/// Excusing a player stops their clock for `restart_grace`. It is repeated this often while their node is out of touch.
constexpr std::chrono::seconds excuse_interval{5};

}  // namespace

Node::Node(core::Context& context, core::Hub& hub, Transport& transport, Leases& leases)
    : hub_(hub),
      journal_(context.journal),
      limiter_(context.limiter),
      transport_(transport),
      keeper_(context, leases, transport, [this](LeaseKeeper::Round round) { on_round(std::move(round)); }),
      links_(context.now, transport),
      responder_(hub_, links_),
      forwarder_(hub_, links_, leases),
      survey_(hub_, links_),
      inbox_relay_(hub_, links_) {
    context.service = this;
    context.listener = this;
    context.survey = this;
    context.inboxes = &inbox_relay_;
    context.peers = this;
    context.settings.periods.loss_delay = Links::out_of_touch_after + 2 * Links::heartbeat_interval;
}

void Node::call(core::Call call) {
    if (!trouble().empty()) {
        hub_.sessions().answer(call.connection, {refusal("unavailable")});
    } else {
        forwarder_.call(std::move(call));
    }
}

void Node::answer(ConnectionId connection, const core::Answer& answer) {
    if (Responder::is_remote(connection)) {
        responder_.answer(connection, answer);
    } else {
        hub_.sessions().answer(connection, answer);
    }
}

void Node::publish(const core::Event& event) {
    hub_.sessions().publish(event);
    responder_.publish(event);
}

bool Node::should_place_elsewhere() {
    std::vector<Epoch> nodes = links_.peers();
    std::erase_if(nodes, [&](Epoch peer) { return !links_.is_in_touch(peer); });
    nodes.insert(std::ranges::upper_bound(nodes, links_.self()), links_.self());
    const auto next = std::ranges::upper_bound(nodes, last_placed_on_);
    last_placed_on_ = next == nodes.end() ? nodes.front() : *next;
    return last_placed_on_ != links_.self();
}

void Node::advance() {
    if (keeper_.lost() && !journal_.committing()) {
        start_over();
    }
    keeper_.advance();
    hub_.set_outage(!trouble().empty());
    move_clients_if_isolated();
    excuse_the_unreachable();
    responder_.advance();
    forwarder_.advance();
    survey_.advance();
}

Instant Node::next_deadline() const {
    return std::min(
        {keeper_.next_deadline(), links_.next_deadline(), forwarder_.next_deadline(), survey_.next_deadline()});
}

std::string_view Node::trouble() const {
    if (!transport_.connected()) {
        return "NATS cannot be reached";
    }
    return keeper_.in_force() ? "" : "this node holds no lease in PostgreSQL";
}

/// Moving clients helps only if other nodes are healthy. With NATS up, their heartbeats say so. With NATS down, the
/// sign is that this node's lease is no longer listed, since only a healthy node deletes an expired lease.
/// One healthy heartbeat is not enough: after an outage that hit every node, the nodes recover a moment apart.
void Node::move_clients_if_isolated() {
    const Instant now = hub_.now();
    if (trouble().empty() || stopping_) {
        troubled_since_.reset();
        return;
    }
    troubled_since_ = troubled_since_.value_or(now);
    const bool others_are_healthy =
        transport_.connected() ? links_.has_heard_of_health_for(move_clients_after) : !keeper_.still_listed();
    if (others_are_healthy && now >= *troubled_since_ + move_clients_after) {
        troubled_since_ = now;
        spdlog::warn("sending any clients to other nodes: {}", trouble());
        hub_.send_everyone_elsewhere();
    }
}

void Node::excuse_the_unreachable() {
    for (const Epoch peer : links_.peers()) {
        if (links_.is_in_touch(peer)) {
            excused_at_.erase(peer);
        } else if (Instant& last = excused_at_[peer]; last + excuse_interval <= hub_.now()) {
            last = hub_.now();
            responder_.excuse(peer);
        }
    }
}

void Node::hand_over(std::function<void()> done) {
    keeper_.give_up([this, done = std::move(done)] {
        links_.send_to_all(dispatch::Released{});
        flush();
        done();
    });
}

void Node::on_round(LeaseKeeper::Round round) {
    if (round.epoch != links_.self()) {
        links_.become(round.epoch);
        transport_.listen(round.epoch, [this](std::string_view payload) { receive(payload); });
        spdlog::info("joined the cluster as node {}", static_cast<std::int64_t>(round.epoch));
        hub_.repeat_players();
    }
    set_members(round.members);
    spdlog::log(round.adopted.size() > 1 ? spdlog::level::info : spdlog::level::trace, "adopted {} rooms",
                round.adopted.size());
    for (Room& room : round.adopted) {
        const core::Topic topic = core::Topic::of(room.code);
        hub_.adopt(std::move(room));
        forwarder_.on_adopted(topic);
    }
}

void Node::set_members(const std::vector<Epoch>& members) {
    std::vector<Epoch> found;
    for (const Epoch node : members) {
        if (node != links_.self() && !links_.is_peer(node)) {
            spdlog::info("found node {}", static_cast<std::int64_t>(node));
            found.push_back(node);
        }
    }
    for (const Epoch node : links_.set_members(members)) {
        spdlog::info("node {} is gone", static_cast<std::int64_t>(node));
        excused_at_.erase(node);
        responder_.on_gone(node);
        forwarder_.on_gone(node);
        inbox_relay_.forget(node);
        hub_.repeat_players();  // The node's last messages about players may have been lost.
    }
    limiter_.share_with_nodes(members.size());
    for (const Epoch node : found) {
        inbox_relay_.send_followed(node);
    }
}

void Node::start_over() {
    hub_.forget_all();
    set_members({});
    links_.become({});
    forwarder_.start_over();
    keeper_.start_over();
}

void Node::receive(std::string_view payload) {
    Links::Arrival arrival = links_.receive(payload);
    if (!arrival.known) {
        // Probably a new node, so list the nodes now. The dropped message shows as a gap later.
        return keeper_.hurry();
    }
    if (arrival.after_gap) {
        responder_.on_gap(arrival.from);
        responder_.excuse(arrival.from);
        links_.send(arrival.from, dispatch::RosterWanted{});
        repair(arrival.from);
    }
    for (Dispatch& dispatch : arrival.dispatches) {
        handle(arrival.from, std::move(dispatch));
    }
}

void Node::repair(Epoch peer) {
    forwarder_.send_roster(peer);
    inbox_relay_.send_followed(peer);
    hub_.repeat_players();
}

void Node::handle(Epoch from, Dispatch dispatch) {
    visit(protocol::Overloaded{
              [&](dispatch::Call& call) { responder_.handle(from, std::move(call), !stopping_ && trouble().empty()); },
              [&](dispatch::Event& event) { hub_.sessions().publish(std::move(event).to_core()); },
              [&](dispatch::RosterWanted& /*wanted*/) {
                  responder_.excuse(from);
                  repair(from);
              },
              [&](dispatch::IdentityChanged& changed) { hub_.refresh(changed.player); },
              [&](dispatch::Orders& orders) { hub_.obey(orders.to_model()); },
              [&](dispatch::Released& /*released*/) { keeper_.hurry(); },
              [&](auto& other) {
                  if constexpr (requires { responder_.handle(from, other); }) {
                      responder_.handle(from, other);
                  } else if constexpr (requires { survey_.handle(from, other); }) {
                      survey_.handle(from, other);
                  } else if constexpr (requires { inbox_relay_.handle(from, other); }) {
                      inbox_relay_.handle(from, other);
                  } else {
                      forwarder_.handle(from, other);
                  }
              },
          },
          dispatch);
}

}  // namespace marienbad::cluster
