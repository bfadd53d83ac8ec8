#pragma once

#include "server/core/room/requests/outcome.hpp"

namespace marienbad::core {

/// Decides who may do what in a room, and what would come of it. Changes nothing.
[[nodiscard]] Outcome judge(const Situation& here);

// One for each request that is addressed to a room; without it `judge` does not compile. One that takes a Seat is
// for players only. The others are for anyone in the room or, if the request may come from outside, for anyone at all.

// seating.cpp
Outcome handle(const protocol::request::Join& asked, const Situation& here);
Outcome handle(const protocol::request::Watch& asked, const Situation& here);
Outcome handle(const protocol::request::Leave& asked, const Situation& here);

// hosting.cpp
Outcome handle(const protocol::request::Remove& asked, const Situation& here);
Outcome handle(const protocol::request::Close& asked, const Situation& here);
Outcome handle(const protocol::request::AllowChat& asked, const Situation& here);

// watching.cpp
Outcome handle(const protocol::request::JoinLine& asked, const Situation& here);
Outcome handle(const protocol::request::LeaveLine& asked, const Situation& here);
Outcome handle(const protocol::request::Who& asked, const Situation& here);
Outcome handle(const protocol::request::Evaluate& asked, const Situation& here);

// playing.cpp
Outcome handle(const protocol::request::Move& asked, const Situation& here, Seat seat);
Outcome handle(const protocol::request::Resign& asked, const Situation& here, Seat seat);
Outcome handle(const protocol::request::Claim& asked, const Situation& here, Seat seat);
Outcome handle(const protocol::request::GiveTime& asked, const Situation& here, Seat seat);
Outcome handle(const protocol::request::Hint& asked, const Situation& here, Seat seat);

// offers.cpp
Outcome handle(const protocol::request::Rematch& asked, const Situation& here, Seat seat);
Outcome handle(const protocol::request::Takeback& asked, const Situation& here, Seat seat);
Outcome handle(const protocol::request::Decline& asked, const Situation& here);

// chat.cpp
Outcome handle(const protocol::request::Say& asked, const Situation& here);
Outcome handle(const protocol::request::Mute& asked, const Situation& here);

// opening.cpp: one for each request that is addressed to a new room.
using Opening = std::variant<Room, protocol::Error>;
Opening open(const protocol::request::Create& asked, const Player& host, game::Random& random);
Opening open(const protocol::request::Learn& asked, const Player& host, game::Random& random);

}  // namespace marienbad::core
