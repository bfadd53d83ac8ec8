#pragma once

#include <list>
#include <memory>
#include <optional>
#include <set>

#include "protocol/codec.hpp"
#include "server/core/containers.hpp"
#include "server/core/player/accounts.hpp"
#include "server/core/session/throttle.hpp"

namespace marienbad::core {

/// One connection: who it is, what it has asked, and what it is subscribed to.
struct Session {
    ConnectionId connection{};
    bool busy = false;
    bool held = false;
    bool gone = false;
    bool is_operator = false;
    bool doubted = false;        ///< Its subscriptions that are silent wait for a sign of life.
    bool terms_changed = false;  ///< The owners are yet to be told.
    Instant last_heard;
    Millis lag{};                      ///< Its round trip, as the owners know it.
    std::optional<Instant> probed_at;  ///< When the probe that is under way was sent.

    bool guesses = false;  ///< This and the next four describe the request under way.
    bool guesses_key = false;
    std::unique_ptr<protocol::Action> action;  ///< To be logged if it succeeds.
    bool accepts_invitation = false;
    protocol::RequestId id;

    std::list<protocol::Inbound> backlog;
    SmallSet<Address, 1> subscriptions;  ///< Besides that to its own player.
    std::optional<Identity> identity;
    Throttle::Allowance allowance;
    Peer peer;
    Blocked muted;
    std::set<RoomCode> known_rooms;  ///< Codes that the server gave it, and that it cannot be guessing.

    /// A room that it is to enter as if it had asked to, with no id.
    struct Invitation {
        RoomCode room;
        Address from;
        bool sits = false;
        bool due = true;
        int tries = 0;
    };
    std::optional<Invitation> invitation;
    /// The room that the tv, or a tournament, last took it into. It is taken out of that one for the next.
    boost::container::flat_map<Address, Address> visits;

    [[nodiscard]] Call call(Address to, protocol::Request request) const {
        const auto origin = static_cast<std::uint32_t>(std::hash<std::string>{}(peer.address));
        return {to,
                connection,
                identity->player,
                std::move(request),
                {.lag = lag, .origin = origin},
                identity->born,
                is_operator};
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

}  // namespace marienbad::core
