#pragma once

#include <list>

#include "protocol/codec.hpp"
#include "server/core/limits/ledger.hpp"
#include "server/core/player/identities.hpp"

namespace marienbad::core {

/// A request as it waits in its connection's backlog. A frame that could not be decoded waits too, as its error.
struct QueuedRequest : protocol::Inbound {
    explicit QueuedRequest(protocol::Inbound inbound) : Inbound(std::move(inbound)) {
        if (const auto* request = get_if<protocol::Request>(&content)) {
            traits = protocol::traits_of(*request);
            topic = topic_of(*request);
        }
    }

    protocol::Traits traits{.cost = 1};
    std::optional<Topic> topic;
};

/// The request that a connection has under way.
struct InFlight {
    protocol::RequestId id{};
    std::optional<Guess> guess{};  ///< Set if the request names a code that its sender could be making up.
    bool from_invitation = false;  ///< The client did not send it. See Invitations.
    std::uint16_t stores = 0;      ///< What it is charged under the rule `storage`, if it succeeds.
};

/// The Scheduler's part of a session.
class ScheduleState {
    friend class Scheduler;
    enum class Stage : std::uint8_t { none, in_debt, in_background, ready } stage_ = Stage::none;
    Ledger::Ticket ticket_;  ///< For the next request, or for the one under way.
};

/// The LagProbes' part of a session.
class ProbeState {
public:
    /// Whether nothing had come from the connection for a while at `time`, nor has since. Its device may be asleep.
    [[nodiscard]] bool is_quiet_at(Instant time) const { return last_heard_ + std::chrono::seconds{2} < time; }

private:
    friend class LagProbes;
    Instant last_heard_;
    Instant probe_sent_ = never;
    Millis round_trip_{};             ///< The lag that is reported to the rooms' owners.
    bool marked_silent_ = false;      ///< Some of its subscriptions have Attention::silent.
    bool owners_behind_ = false;      ///< The owners have yet to be told of a change.
    bool attention_changed_ = false;  ///< That change is not only to the lag.
};

struct Session {
    ConnectionId connection{};
    Origin origin;
    std::optional<Identity> identity{};  ///< Empty until `hello` has been answered.
    bool is_operator = false;
    bool gone = false;            ///< It has closed. The session is removed once it has no request to serve.
    bool reading_paused = false;  ///< Its backlog is full.
    std::optional<InFlight> in_flight{};
    std::list<QueuedRequest> backlog{};
    SmallSet<Topic, 1> subscriptions{};                    ///< Besides the one to its own player.
    boost::container::flat_set<RoomCode> welcome_rooms{};  ///< Where its player had a seat when it connected.
    ScheduleState schedule{};
    ProbeState probe{};

    [[nodiscard]] PlayerId player() const { return identity ? identity->player.id : PlayerId{}; }
    [[nodiscard]] Subject subject() const { return {origin.ip_address, origin.ip_hash, connection, player()}; }
};

// A LiveRoom is a little larger, and outlasts its players. If the two fell in the same size class of the allocator
// they would share pages, and those pages could not be given back when the players leave.
static_assert(sizeof(Session) <= 512);

}  // namespace marienbad::core
