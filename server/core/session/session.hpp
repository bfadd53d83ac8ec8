#pragma once

#include <list>
#include <memory>
#include <optional>

#include "protocol/codec.hpp"
#include "server/core/player/accounts.hpp"
#include "server/core/session/ledger.hpp"
#include "server/core/session/throttle.hpp"
#include "server/model/containers.hpp"

namespace marienbad::core {

/// One connection: who it is, what it has asked, and what it is subscribed to.
struct Session {
    ConnectionId connection{};
    /// Of the first request in its backlog.
    enum class Turn : std::uint8_t { unasked, in_debt, queued, come } turn = Turn::unasked;
    bool busy = false;
    bool held = false;
    bool gone = false;
    bool is_operator = false;
    bool doubted = false;        ///< Its subscriptions that are silent wait for a sign of life.
    bool terms_changed = false;  ///< The owners are yet to be told.

    bool guesses = false;  ///< This and the next four describe the request under way.
    bool guesses_key = false;
    bool accepts_invitation = false;
    protocol::RequestId id;
    Ledger::Ticket ticket;

    Instant last_heard;
    Millis lag{};               ///< Its round trip, as the owners know it.
    Instant probed_at = never;  ///< When the probe that is under way was sent.

    std::list<protocol::Inbound> backlog;
    SmallSet<Topic, 1> subscriptions;  ///< Besides that to its own player.
    std::optional<Identity> identity;
    Bucket allowance;
    Peer peer;
    std::uint64_t address = 0;  ///< A hash of the peer's.
    Blocked muted;
    boost::container::flat_set<RoomCode>
        known_rooms;  ///< Codes that the server gave it, and that it cannot be guessing.

    /// A room that it is to enter as if it had asked to, with no id.
    struct Invitation {
        RoomCode room;
        Topic from;
        bool sits = false;
        bool due = true;
        int tries = 0;
    };
    std::optional<Invitation> invitation;
    /// The room that the tv, or a tournament, last took it into. It is taken out of that one for the next.
    boost::container::flat_map<Topic, Topic> visits;

    [[nodiscard]] Call call(Topic to, protocol::Request request) const {
        const bool by_operator = is_operator && protocol::traits_of(request).audited;
        return {to,
                connection,
                identity->player,
                std::move(request),
                {.lag = lag, .ip_hash = static_cast<std::uint32_t>(address)},
                identity->created,
                by_operator};
    }
    [[nodiscard]] bool hears(PlayerId speaker) const {
        return !muted.contains(speaker) && !identity->blocked.contains(speaker);
    }
    /// One who has hung up enters no room, so nothing waits for them to.
    [[nodiscard]] bool has_invitation_due() const { return invitation && invitation->due && !gone; }
    [[nodiscard]] Throttle::Guess guess() const {
        return identity ? Throttle::Guess{.player = guesses_key ? std::nullopt : std::optional{identity->player.id}}
                        : Throttle::Guess{.is_link = true};
    }
};

// Rooms are a little larger, and outlast their players. In the allocator's next size they would share pages with them,
// and those could not be given back.
static_assert(sizeof(Session) <= 512);

}  // namespace marienbad::core
