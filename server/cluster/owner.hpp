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

/// This node as the owner of its rooms. Other nodes' connections appear to the core as connections like any other,
/// with the node's epoch in the high bits of their id; what the core says to them is sent on from here.
class Owner {
public:
    Owner(const core::Context& context, core::Hub& hub, Links& links) : context_(context), hub_(hub), links_(links) {}

    [[nodiscard]] static bool is_remote(core::ConnectionId connection);

    // From other nodes.

    /// Unless `serving`, the caller is told to look elsewhere.
    void handle(Epoch from, dispatch::Call call, bool serving);
    void handle(Epoch from, const dispatch::Depart& depart);
    void handle(Epoch from, const dispatch::Attend& attend);
    void handle(Epoch from, const dispatch::RosterBegins& begins);
    void handle(Epoch from, const dispatch::RosterEnds& ends);
    void handle(Epoch from, const dispatch::Seek& seek);
    void handle(Epoch from, const dispatch::Withdraw& withdraw);
    /// A roster that was under way is incomplete now.
    void on_gap(Epoch from) { unconfirmed_.erase(from); }
    /// All of that node's connections have left.
    void on_gone(Epoch node);

    // From the core.

    void answer(core::ConnectionId connection, const protocol::Message& reply);
    void publish(const core::Bulletin& bulletin);
    void paired(core::ConnectionId connection, core::RoomCode room);

    /// Puts one connection, local or remote, back into a room. One that the host has removed is told so.
    bool readmit(core::ConnectionId connection, core::PlayerId player, core::RoomCode room);

private:
    /// A connection's place in a room, or, with no room, in the queue.
    using Place = std::pair<core::ConnectionId, std::optional<core::RoomCode>>;

    /// A connection's last call, so that one sent again is not carried out again.
    struct LastCall {
        std::uint64_t number = 0;
        std::optional<core::RoomCode> leaves;
        std::optional<protocol::Message> reply;
    };

    [[nodiscard]] std::set<Place> places_of(Epoch node) const;
    [[nodiscard]] bool visits(core::ConnectionId connection, core::RoomCode room) const;
    void occupy(const Place& place);
    void forget(const Place& place);
    void vacate(const Place& place);

    const core::Context& context_;
    core::Hub& hub_;
    Links& links_;
    std::unordered_map<core::RoomCode, std::set<core::ConnectionId>> visitors_;  ///< Sorted, and so grouped by node.
    std::set<core::ConnectionId> seekers_;
    std::map<Epoch, std::set<Place>> unconfirmed_;  ///< During a roster.
    std::unordered_map<core::ConnectionId, LastCall> last_calls_;
    std::deque<std::tuple<core::Instant, core::ConnectionId, std::uint64_t>> answered_;
};

}  // namespace marienbad::cluster
