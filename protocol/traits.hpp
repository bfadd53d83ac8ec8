// What every request declares about itself. The server's routing, guards and limits act on these traits, so renaming
// a member of a request cannot turn any of them off.
#pragma once

#include <cstdint>

namespace marienbad::protocol {

/// Who answers a request.
enum class Destination : std::uint8_t {
    session,         ///< The connection's own session.
    account,         ///< The sender's own identity, which the request changes.
    store,           ///< The database, which the request only reads.
    everywhere,      ///< Every node. Each knows a part of the answer.
    queue,           ///< The queue for a match.
    lobby_feed,      ///< The lobby feed: the pushed list of public rooms, and the tv.
    moderation,      ///< Reports, and the operator's actions on players.
    new_tournament,  ///< The node that runs the tournaments.
    tournament,      ///< The tournament that the request names.
    new_room,        ///< The node that received the request.
    room,            ///< The room that the request names.
};

/// Which rate limit a request counts against, besides the one for all requests.
enum class Allowance : std::uint8_t { ordinary, chat, identity, report, organising };

/// Which member of a request, if any, holds a code. Wrong codes are rate limited, so that nobody can guess one.
enum class Code : std::uint8_t { none, room, tournament };

struct Traits {
    Destination to = Destination::session;
    Allowance rate = Allowance::ordinary;
    bool repeatable = true;      ///< The request is safe to resend when its outcome is unknown.
    bool enters = false;         ///< The request takes its connection into a room, now or later.
    bool from_outside = enters;  ///< The connection need not be in the room that the request names.
    bool players_only = false;   ///< The sender must have a seat in the room. The handler is given that seat.
    /// A move never waits for other players' requests, since a clock may be running. It is repeatable only with `ply`.
    bool is_move = false;
    bool privileged = false;  ///< Only the operator may send the request.
    /// The operator may send the request to anyone's room or tournament, and it is then logged with its `reason`.
    bool audited = false;
    Code names = to == Destination::room ? Code::room : (to == Destination::tournament ? Code::tournament : Code::none);
    /// Other players will read the request's text fields, so sanctions and the refused words apply to them.
    bool public_text = to != Destination::session && to != Destination::moderation && !privileged;
    /// No game depends on the request, so it is served as background work, after the urgent requests.
    bool can_wait = rate != Allowance::ordinary || to == Destination::store || to == Destination::everywhere ||
                    to == Destination::lobby_feed || to == Destination::account;
    bool only_reads = can_wait;  ///< The request is charged to the allowance for reading, not the one for playing.
    /// The work that the request causes, not counting its broadcast. One unit is about the cost of one short message.
    std::uint8_t cost =
        to == Destination::room ? 4 : (to == Destination::account || to == Destination::new_room ? 24 : 8);
    bool for_anyone = false;  ///< An anonymous connection may send the request, because it needs no identity.
    /// The bytes that the request adds to the database if it succeeds, not counting any game that follows from it.
    std::uint16_t stores = to == Destination::new_room || to == Destination::new_tournament ? 600 : 0;
};

}  // namespace marienbad::protocol
