#pragma once

// The text about a room that the plain printer and the full screen both show. The room must have a state.

#include "client-cli/screen/room_model.hpp"

namespace marienbad::client::render {

/// Decides which tips about commands are worth showing.
enum class Output : std::uint8_t { pipe, plain_terminal, full_screen };

[[nodiscard]] std::string seat_name(const RoomModel& room, int seat, const Style& style);
/// What follows a player's name: "(you)", "(away)", a warning of lag, and their clock.
[[nodiscard]] std::string seat_notes(const RoomModel& room, int seat);
/// Who has asked for a rematch or a take-back, and how to answer. Somebody must have asked.
[[nodiscard]] std::string offer(const RoomModel& room, Output output);
/// The text under the board: the last move, and whose turn it is or how the game ended.
[[nodiscard]] Lines status(const RoomModel& room, const Style& style, Output output);

}  // namespace marienbad::client::render
