#pragma once

// Rooms and players, as lists show them.

#include "client-cli/screen/render.hpp"

namespace marienbad::client::render {

/// Such as `3 days` or `40 min`.
[[nodiscard]] std::string span(std::chrono::milliseconds length);
/// The rules, the clock or the days, and the series.
[[nodiscard]] std::string terms(const protocol::RoomSummary& room);
[[nodiscard]] std::string terms(const protocol::State& state);
[[nodiscard]] std::vector<Lines> room_cells(const std::vector<protocol::RoomSummary>& rooms);
[[nodiscard]] std::string table_record(const protocol::TableRecord& record);
[[nodiscard]] Lines visitors(const protocol::Visitors& page);
/// Who plays, the board, and whose move it is by when.
[[nodiscard]] std::string own_room(const protocol::OwnRoom& room);
[[nodiscard]] std::string challenge(const protocol::OwnRoom& room);
[[nodiscard]] Lines card(const protocol::PlayerCard& card, bool is_self);

}  // namespace marienbad::client::render
