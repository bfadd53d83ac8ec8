#pragma once

// Formats rooms and players for lists.

#include "client-cli/screen/render.hpp"
#include "protocol/messages/tournaments.hpp"

namespace marienbad::client::render {

/// Such as `3 days` or `40 min`.
[[nodiscard]] std::string rough_duration(std::chrono::milliseconds length);
/// A room's rules, its clock or days per move, and the length of its series.
[[nodiscard]] std::string terms(const protocol::RoomSummary& room);
/// Such as `Game 2: 1-3-5-7, last loses`.
[[nodiscard]] std::string terms(const protocol::State& state);
[[nodiscard]] std::vector<Lines> room_cells(const std::vector<protocol::RoomSummary>& rooms);
[[nodiscard]] Lines visitors(const protocol::Visitors& page);
/// One of the user's rooms: the players, the board, whether it is the user's move, and the time left.
[[nodiscard]] std::string own_room(const protocol::OwnRoom& room);
[[nodiscard]] std::string challenge(const protocol::OwnRoom& room);
[[nodiscard]] Lines card(const protocol::PlayerCard& card, bool is_self);

/// The confirmation for a user who has reported someone. `room` is the room that the report named, if any.
[[nodiscard]] std::string report_receipt(const protocol::Ok& answer, const std::optional<std::string>& room);

}  // namespace marienbad::client::render
