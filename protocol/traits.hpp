#pragma once

// What every request says about itself. Servers and clients act on these, and never on its type.

#include <cstdint>

namespace marienbad::protocol {

/// Who answers a request.
enum class Destination : std::uint8_t {
    session,     ///< The connection itself, even before it is known whose it is.
    account,     ///< The asker's identity, which it changes.
    store,       ///< What is stored, which it only reads.
    everywhere,  ///< Every node, of which each knows a part.
    queue,       ///< The queue for a match.
    lobby_feed,  ///< What the asker's own node shows of the public rooms.
    tournament,  ///< The one that its `tournament` names, or else whoever keeps them all.
    moderation,  ///< The operator's, which also takes reports.
    new_room,    ///< Whichever server was asked.
    room,        ///< The room that its `room` names.
};

/// Which allowance a request draws on, besides the one for all requests.
enum class Allowance : std::uint8_t { ordinary, chat, identity, report };

struct Traits {
    Destination to = Destination::session;
    Allowance rate = Allowance::ordinary;
    /// It may be sent again when nobody knows whether it was carried out. An `is_repeatable()` overrides this.
    bool repeatable = true;
    bool enters = false;         ///< It takes its connection into a room, now or later.
    bool from_outside = enters;  ///< Its connection need not be in the room that it names.
    bool privileged = false;     ///< It is for the operator alone.
    /// The operator may do it in anyone's room or tournament, and it is then logged with its `reason`.
    bool audited = false;
    /// No game waits for it, so it is served after those that one does.
    bool can_wait = rate != Allowance::ordinary || to == Destination::store || to == Destination::everywhere ||
                    to == Destination::lobby_feed || to == Destination::account;
};

}  // namespace marienbad::protocol
