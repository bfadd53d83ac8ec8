#include "server/cluster/links.hpp"

#include <algorithm>
#include <utility>

#include "protocol/json_reader.hpp"
#include "protocol/json_writer.hpp"

namespace marienbad::cluster {

std::string Links::subject_of(Epoch node) const {
    return "marienbad." + std::to_string(cluster_) + '.' + std::to_string(static_cast<std::int64_t>(node));
}

void Links::become(Epoch self) {
    self_ = self;
    peers_.clear();
    bus_.listen(subject_of(self));
}

std::vector<Epoch> Links::set_members(const std::vector<Epoch>& members) {
    std::vector<Epoch> gone = peers();
    std::erase_if(gone, [&](Epoch node) { return std::ranges::binary_search(members, node); });
    for (const Epoch node : gone) {
        peers_.erase(node);
    }
    for (const Epoch node : members) {
        if (node != self_ && peers_.try_emplace(node).second) {
            next_heartbeat_ = {};  // So that it hears of this node at once.
        }
    }
    return gone;
}

std::vector<Epoch> Links::peers() const {
    std::vector<Epoch> nodes;
    nodes.reserve(peers_.size());
    for (const auto& [node, peer] : peers_) {
        nodes.push_back(node);
    }
    return nodes;
}

void Links::send(Epoch to, const Dispatch& dispatch) {
    const auto found = peers_.find(to);
    if (found == peers_.end()) {
        return;
    }
    Peer& peer = found->second;
    peer.unsent += peer.unsent.empty() ? "" : ",";
    protocol::JsonWriter(peer.unsent).write(dispatch);
    // No single dispatch comes near three quarters of the limit.
    if (peer.unsent.size() > Bus::max_payload / 4) {
        transmit(to, peer);
    }
}

void Links::send_to_all(const Dispatch& dispatch) {
    for (const Epoch node : peers()) {
        send(node, dispatch);
    }
}

void Links::flush(core::Instant now) {
    const bool beat = next_heartbeat_ <= now;
    if (beat) {
        next_heartbeat_ = now + heartbeat_interval;
    }
    for (auto& [node, peer] : peers_) {
        if (beat || !peer.unsent.empty()) {
            transmit(node, peer);
        }
    }
}

/// A bus message is a JSON array: the sender, the message's number, and then its dispatches.
void Links::transmit(Epoch to, Peer& peer) {
    bus_.publish(subject_of(to), '[' + std::to_string(static_cast<std::int64_t>(self_)) + ',' +
                                     std::to_string(++peer.sent) + (peer.unsent.empty() ? "" : ",") + peer.unsent +
                                     ']');
    peer.unsent.clear();
}

Links::Arrival Links::receive(std::string_view payload) {
    const auto document = protocol::Document::parse(payload);
    if (!document || document->root().kind != protocol::JsonValue::Kind::array || document->root().extent < 3 ||
        document->root().first()->extent != 1) {
        return {};
    }
    const protocol::JsonValue* sender = document->root().first();
    const protocol::JsonValue* counter = sender->next();
    const auto found = peers_.find(Epoch{sender->integer});
    const auto number = static_cast<std::uint64_t>(counter->integer);
    if (found == peers_.end()) {
        return {};
    }
    Arrival arrival{.from = found->first, .known = true};
    if (number <= found->second.received) {
        return arrival;
    }
    arrival.after_gap = number != std::exchange(found->second.received, number) + 1;
    for (const protocol::JsonValue* node = counter->next(); node != document->root().next(); node = node->next()) {
        protocol::JsonReader reader(protocol::Strictness::lenient);
        reader.read(*node, arrival.dispatches.emplace_back());
        if (reader.error()) {
            arrival.dispatches.pop_back();
        }
    }
    return arrival;
}

}  // namespace marienbad::cluster
