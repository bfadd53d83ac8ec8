#pragma once

// What a client may ask. protocol/README.md gives the meaning of each.

#include <string_view>

#include "protocol/requests/inbox.hpp"
#include "protocol/requests/lobby.hpp"
#include "protocol/requests/moderation.hpp"
#include "protocol/requests/passkeys.hpp"
#include "protocol/requests/players.hpp"
#include "protocol/requests/rooms.hpp"
#include "protocol/requests/tournaments.hpp"

namespace marienbad::protocol {
namespace request {

using Any =
    OneOf<Hello, Ping, List, Create, Join, Watch, Leave, Move, Resign, Claim, Rematch, Say, Mute, Remove, Hint, Queue,
          Unqueue, History, Analysis, Profile, Leaderboard, Lessons, Learn, Link, Rename, SignOutOthers, DeleteIdentity,
          Takeback, Decline, GiveTime, Close, Games, Player, Block, JoinWaitingList, LeaveWaitingList, Who, AllowChat,
          Evaluate, Lobby, Tv, Programs, OpenTournament, Follow, Enter, Withdraw, Start, Stop, RemoveEntrant, Standings,
          Tournaments, Operate, Report, Online, FindPlayers, OpenRooms, Reports, Actions, Sanction, Pardon, Announce,
          DismissReport, EditTournament, NewToken, Inbox, Seen, Push, PasskeyChallenge, AddPasskey, UsePasskey, Table,
          Peek, Daily, RenameEntrant, EndPairing, TournamentGames, ServerStatus>;

}  // namespace request

using Request = request::Any;

[[nodiscard]] inline Traits traits_of(const Request& request) {
    return visit(
        []<class Asked>(const Asked& asked) {
            Traits traits = Asked::traits;
            if constexpr (Asked::traits.is_move) {
                traits.repeatable = asked.ply.has_value();
            } else if constexpr (std::same_as<Asked, request::Create>) {
                traits.names = asked.table ? Code::room : Code::none;
            } else if constexpr (std::same_as<Asked, request::Push>) {
                // The endpoint is in the row and in two indexes. A message is too short for this to overflow.
                traits.stores = static_cast<std::uint16_t>(asked.on ? 400 + 3 * asked.endpoint.size() : 0);
            } else if constexpr (std::same_as<Asked, request::Block>) {
                traits.stores = asked.blocked ? traits.stores : 0;
            }
            return traits;
        },
        request);
}

/// A request's `id` as JSON text, ready to be echoed. Empty when it had none.
struct RequestId {
    std::string json;
    bool operator==(const RequestId&) const = default;
};

}  // namespace marienbad::protocol
