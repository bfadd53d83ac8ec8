// What every request declares about itself. The server's routing, guards and limits act on these traits, so renaming
// a member of a request cannot turn any of them off.
#pragma once

#include <cstdint>

namespace marienbad::protocol {

/// Who answers a request.
enum class Destination : std::uint8_t {
    session,         ///< The connection itself, even before `hello`.
    account,         ///< The sender's own identity, which the request changes.
    store,           ///< The database, which the request only reads.
    everywhere,      ///< Every node. Each knows a part of the answer.
    queue,           ///< The queue for a match.
    lobby_feed,      ///< The pushed list of public rooms, and the tv.
    moderation,      ///< Reports, and the operator's actions on players.
    new_tournament,  ///< The node that runs the tournaments.
    tournament,      ///< The tournament that the request names.
    new_room,        ///< The node that received the request.
    room,            ///< The room that the request names.
};

/// Which rate limit a request counts against, besides the one for all requests.
enum class Allowance : std::uint8_t { ordinary, chat, identity, report };

/// The kind of code in a request's member of the same name. Wrong codes are counted, so that nobody can guess one.
enum class Code : std::uint8_t { none, room, tournament };

struct Traits {
    Destination to = Destination::session;
    Allowance rate = Allowance::ordinary;
    bool repeatable = true;      ///< It may be sent again when nobody knows whether it was carried out.
    bool enters = false;         ///< It takes its connection into a room, now or later.
    bool from_outside = enters;  ///< Its connection need not be in the room that it names.
    bool players_only = false;   ///< It needs a seat in that room, and its handler is given the seat.
    /// A clock may be running for it, so it never waits for other players' requests. It is repeatable only with `ply`.
    bool is_move = false;
    bool privileged = false;  ///< It is for the operator alone.
    /// The operator may do it in anyone's room or tournament, and it is then logged with its `reason`.
    bool audited = false;
    Code names = to == Destination::room ? Code::room : (to == Destination::tournament ? Code::tournament : Code::none);
    /// Other players will read its texts, so sanctions and the refused words apply to them.
    bool public_text = to != Destination::session && to != Destination::moderation && !privileged;
    /// No game waits for it, so it is served after the requests that one does wait for.
    bool can_wait = rate != Allowance::ordinary || to == Destination::store || to == Destination::everywhere ||
                    to == Destination::lobby_feed || to == Destination::account;
    bool only_reads = can_wait;  ///< It is charged to the allowance for reading, and not to the one for playing.
    /// The work that it causes, before counting those who are told of it. One unit is about one short message sent.
    std::uint8_t cost =
        to == Destination::room ? 4 : (to == Destination::account || to == Destination::new_room ? 24 : 8);
};

}  // namespace marienbad::protocol
