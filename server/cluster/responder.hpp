#pragma once

#include <deque>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "server/cluster/links.hpp"
#include "server/core/hub.hpp"

namespace marienbad::cluster {

/// This node as the owner of its topics. Other nodes' connections appear to the core as connections like any other,
/// with the node's epoch in the high bits of their id; what the core says to them is sent on from here.
class Responder {
public:
    Responder(core::Hub& hub, Links& links) : hub_(hub), links_(links) {}

    [[nodiscard]] static bool is_remote(ConnectionId connection);

    // From other nodes.

    /// Unless `serving`, the caller is told to look elsewhere.
    void handle(Epoch from, dispatch::Call call, bool serving);
    void handle(Epoch from, const dispatch::Subscribe& subscribe);
    void handle(Epoch from, const dispatch::Unsubscribe& unsubscribe);
    void handle(Epoch from, const dispatch::RosterBegins& begins);
    void handle(Epoch from, const dispatch::RosterEnds& ends);
    /// A roster that was under way is incomplete now.
    void on_gap(Epoch from) { unconfirmed_.erase(from); }
    /// That node's connections may have missed something, or not have been heard.
    void excuse(Epoch node);
    /// All of them have left.
    void on_gone(Epoch node);

    // From the core.

    void answer(ConnectionId connection, const core::Answer& answer);
    void publish(const core::Event& event);

    void advance();
    [[nodiscard]] std::size_t entry_count() const;

private:
    using Place = std::pair<ConnectionId, core::Topic>;

    /// A connection's last call, so that one sent again is not carried out again.
    struct LastCall {
        std::uint64_t number = 0;
        PlayerId player{};
        std::optional<core::Answer> answer;
    };

    [[nodiscard]] bool can_own(core::Topic topic) const;
    [[nodiscard]] std::set<Place> places_of(Epoch node) const;
    [[nodiscard]] bool is_taken(const Place& place) const;
    void occupy(const Place& place, PlayerId player);
    void forget(const Place& place);
    void vacate(const Place& place);

    core::Hub& hub_;
    Links& links_;
    /// Sorted by connection, and so grouped by node.
    std::unordered_map<core::Topic, std::map<ConnectionId, PlayerId>> subscribers_;
    std::map<Epoch, std::set<Place>> unconfirmed_;  ///< During a roster.
    std::vector<Place> orphans_;                    ///< Won by calls from a node that has since gone.
    std::unordered_map<ConnectionId, LastCall> last_calls_;
    DelayQueue<std::pair<ConnectionId, std::uint64_t>> answered_;
};

}  // namespace marienbad::cluster
