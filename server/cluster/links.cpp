#include "server/cluster/links.hpp"

#include <algorithm>
#include <utility>

#include "protocol/json_reader.hpp"
#include "protocol/json_writer.hpp"

namespace marienbad::cluster {
namespace {

/// A message is a JSON array of this header followed by the dispatches.
struct Header {
    Epoch from{};
    std::uint64_t number = 0;
    std::uint64_t heard = 0;  ///< The number of the last message that the sender got from the receiver.
    bool healthy = false;

    static void fields(auto& m, auto& field) {
        field("from", m.from);
        field("number", m.number);
        field("heard", m.heard);
        field("healthy", m.healthy);
    }
};

template <class T>
bool read_leniently(const protocol::JsonValue& json, T& value) {
    protocol::JsonReader reader(protocol::Strictness::lenient);
    reader.read(json, value);
    return !reader.error();
}

}  // namespace

void Links::become(Epoch self) {
    self_ = self;
    peers_.clear();
}

std::vector<Epoch> Links::set_members(const std::vector<Epoch>& members) {
    std::vector<Epoch> gone = peers();
    std::erase_if(gone, [&](Epoch node) { return std::ranges::binary_search(members, node); });
    for (const Epoch node : gone) {
        peers_.erase(node);
    }
    for (const Epoch node : members) {
        if (node != self_ && peers_.try_emplace(node, Peer{.answered_at = now_.instant}).second) {
            next_heartbeat_ = {};  // Send a heartbeat now, so that the new peer learns of this node at once.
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
    peer.unsent += ',';
    protocol::JsonWriter(peer.unsent).write(dispatch);
    // Sending at a quarter of the limit is safe, because no single dispatch comes near the other three quarters.
    if (peer.unsent.size() > Transport::max_payload / 4) {
        transmit(to, peer);
    }
}

void Links::send_to_all(const Dispatch& dispatch) {
    for (const Epoch node : peers()) {
        send(node, dispatch);
    }
}

void Links::flush(bool healthy) {
    healthy_ = healthy;
    const bool beat = next_heartbeat_ <= now_.instant;
    if (beat) {
        next_heartbeat_ = now_.instant + heartbeat_interval;
    }
    for (auto& [node, peer] : peers_) {
        if (beat || !peer.unsent.empty()) {
            transmit(node, peer);
        }
    }
}

void Links::transmit(Epoch to, Peer& peer) {
    transport_.send(to,
                    '[' + protocol::to_json(Header{self_, ++peer.sent, peer.received, healthy_}) + peer.unsent + ']');
    peer.unsent.clear();
}

Links::Arrival Links::receive(std::string_view payload) {
    const auto document = protocol::Document::parse(payload);
    Header header;
    if (!document || document->root().kind != protocol::JsonValue::Kind::array || document->root().extent < 2 ||
        !read_leniently(*document->root().first(), header)) {
        return {};
    }
    if (header.healthy) {
        health_heard_since_ = hears_of_health() ? health_heard_since_ : now_.instant;
        health_heard_at_ = now_.instant;
    }
    if (!is_peer(header.from)) {
        return {};
    }
    Peer& peer = peers_.at(header.from);
    Arrival arrival{.from = header.from, .known = true};
    if (header.number <= peer.received) {
        return arrival;
    }
    arrival.after_gap = header.number != std::exchange(peer.received, header.number) + 1;
    if (header.healthy && header.heard > peer.acknowledged) {
        arrival.after_gap = arrival.after_gap || !is_in_touch(header.from);
        peer.acknowledged = header.heard;
        peer.answered_at = now_.instant;
    }
    for (const auto* json = document->root().first()->next(); json != document->root().next(); json = json->next()) {
        if (!read_leniently(*json, arrival.dispatches.emplace_back())) {
            arrival.dispatches.pop_back();
        }
    }
    return arrival;
}

}  // namespace marienbad::cluster
