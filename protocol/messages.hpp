#pragma once

// What a server sends: replies, then events. protocol/README.md gives the meaning of each.

#include "protocol/error.hpp"
#include "protocol/messages/daily.hpp"
#include "protocol/messages/events.hpp"
#include "protocol/messages/inbox.hpp"
#include "protocol/messages/moderation.hpp"
#include "protocol/messages/public.hpp"
#include "protocol/messages/replies.hpp"
#include "protocol/messages/tournaments.hpp"

namespace marienbad::protocol {

using Message = OneOf<Ok, Pong, Error, Welcome, Rooms, Joined, Advice, History, Analysis, Profile, Leaderboard, Lessons,
                      LinkCode, State, Presence, ClockResumed, Chat, Closed, Notice, Games, PlayerCard, Asides,
                      WaitingPosition, Visitors, Evaluation, Programs, Featured, Standings, Tournaments, Online,
                      FoundPlayers, OpenRooms, Reports, Actions, IdentityDeleted, Token, Inbox, PasskeyChallenge,
                      TableActivity, Snapshot, Daily, Replay, GameList, ServerStatus>;

}  // namespace marienbad::protocol
