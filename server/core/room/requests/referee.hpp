#pragma once

#include "server/core/room/requests/outcome.hpp"

namespace marienbad::core {

/// Checks that the caller may make the request, and returns its outcome. The room is not changed.
[[nodiscard]] Outcome judge(const RoomContext& here);

// Each request to a room has one handler here, and `judge` does not compile without it. A handler takes a Seat if its
// request is `players_only`.

// seating.cpp
Outcome handle(const protocol::request::Join& asked, const RoomContext& here);
Outcome handle(const protocol::request::Watch& asked, const RoomContext& here);
Outcome handle(const protocol::request::Leave& asked, const RoomContext& here);

// hosting.cpp
Outcome handle(const protocol::request::Remove& asked, const RoomContext& here);
Outcome handle(const protocol::request::Close& asked, const RoomContext& here);
Outcome handle(const protocol::request::AllowChat& asked, const RoomContext& here);

// watching.cpp
Outcome handle(const protocol::request::JoinWaitingList& asked, const RoomContext& here);
Outcome handle(const protocol::request::LeaveWaitingList& asked, const RoomContext& here);
Outcome handle(const protocol::request::Who& asked, const RoomContext& here);
Outcome handle(const protocol::request::Evaluate& asked, const RoomContext& here);

// playing.cpp
Outcome handle(const protocol::request::Move& asked, const RoomContext& here, Seat seat);
Outcome handle(const protocol::request::Resign& asked, const RoomContext& here, Seat seat);
Outcome handle(const protocol::request::Claim& asked, const RoomContext& here, Seat seat);
Outcome handle(const protocol::request::GiveTime& asked, const RoomContext& here, Seat seat);
Outcome handle(const protocol::request::Hint& asked, const RoomContext& here, Seat seat);

// offers.cpp
Outcome handle(const protocol::request::Rematch& asked, const RoomContext& here, Seat seat);
Outcome handle(const protocol::request::Takeback& asked, const RoomContext& here, Seat seat);
Outcome handle(const protocol::request::Decline& asked, const RoomContext& here);

// chat.cpp
Outcome handle(const protocol::request::Say& asked, const RoomContext& here);
Outcome handle(const protocol::request::Mute& asked, const RoomContext& here);

}  // namespace marienbad::core
