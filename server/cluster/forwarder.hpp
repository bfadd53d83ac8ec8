#pragma once

#include <deque>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "server/cluster/owner.hpp"
#include "server/store/worker.hpp"

namespace marienbad::cluster {

/// This node as the door for its own connections: finds each room's owner, carries calls there and events back, and
/// keeps the owner informed of who is in the room through losses and changes of owner.
class Forwarder {
public:
    /// A call with no answer by then gets `unavailable`.
    static constexpr core::Millis call_timeout{4000};

    Forwarder(const core::Context& context, core::Hub& hub, Links& links, Owner& owner, store::Worker& lookups)
        : context_(context), hub_(hub), links_(links), owner_(owner), lookups_(lookups) {}

    // From sessions.

    void call(core::Call call);
    void depart(core::ConnectionId connection, core::RoomCode room);
    void withdraw(core::ConnectionId connection);

    // From other nodes.

    void handle(Epoch from, const dispatch::Answer& answer);
    void handle(Epoch from, const dispatch::NotMine& not_mine);
    void handle(Epoch from, dispatch::Event event);
    void handle(Epoch from, const dispatch::Paired& paired);
    /// Something between the two nodes was lost: says again who is there, and what they have asked.
    void send_roster(Epoch to);
    void on_gone(Epoch node);
    /// Every room's owner is in doubt, since this node has lost its own rooms and its name.
    void start_over();
    /// The room has just become this node's own.
    void on_adopted(core::RoomCode room);

    void advance();
    [[nodiscard]] core::Instant next_deadline() const;

private:
    struct Pending {
        core::Call call;
        std::optional<core::RoomCode> room;  ///< Empty for the matchmaker.
        std::uint64_t number = 0;
        std::optional<Epoch> sent_to;
    };

    void route(core::ConnectionId connection);
    void transmit(Pending& pending, Epoch to);
    void finish(core::ConnectionId connection, const protocol::Message& reply);
    [[nodiscard]] std::vector<core::ConnectionId> unsent_calls(std::optional<core::RoomCode> room) const;

    void look_up(core::RoomCode room);
    void place(core::RoomCode room, std::optional<Epoch> owner);
    void misplace(core::RoomCode room);
    void send_attendance(core::RoomCode room, Epoch to);
    void restore_queue();
    void retry();

    const core::Context& context_;
    core::Hub& hub_;
    Links& links_;
    Owner& owner_;
    store::Worker& lookups_;
    std::unordered_map<core::ConnectionId, Pending> pending_;
    std::deque<std::tuple<core::Instant, core::ConnectionId, std::uint64_t>> timeouts_;
    std::unordered_map<core::RoomCode, Epoch> owners_;  ///< Of other nodes' rooms that are in use here.
    std::unordered_set<core::RoomCode> unplaced_;       ///< In use here, with no known owner.
    std::unordered_set<core::RoomCode> being_looked_up_;
    Epoch queue_held_at_{};
    core::Instant next_retry_;
    core::Instant next_sweep_;
    std::uint64_t last_number_ = 0;
};

}  // namespace marienbad::cluster
