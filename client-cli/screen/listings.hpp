#pragma once

// Rooms and players, as lists show them.

#include "client-cli/screen/render.hpp"
#include "protocol/messages/tournaments.hpp"

namespace marienbad::client::render {

/// Such as `3 days` or `40 min`.
[[nodiscard]] std::string rough_duration(std::chrono::milliseconds length);
/// The rules, the clock or the days, and the series.
[[nodiscard]] std::string terms(const protocol::RoomSummary& room);
/// Such as `Game 2: 1-3-5-7, last loses`.
[[nodiscard]] std::string terms(const protocol::State& state);
[[nodiscard]] std::vector<Lines> room_cells(const std::vector<protocol::RoomSummary>& rooms);
[[nodiscard]] std::string table_record(const protocol::TableRecord& record);
[[nodiscard]] Lines visitors(const protocol::Visitors& page);
/// Who plays, the board, and whose move it is by when.
[[nodiscard]] std::string own_room(const protocol::OwnRoom& room);
[[nodiscard]] std::string challenge(const protocol::OwnRoom& room);
[[nodiscard]] Lines card(const protocol::PlayerCard& card, bool is_self);

/// Such as `Swiss, 5 rounds, 1:00+2, rated`.
[[nodiscard]] std::string terms(const protocol::TournamentSummary& tournament);
/// The round, or the time that is left once `elapsed` has passed.
[[nodiscard]] std::string stage(const protocol::Standings& standings, std::chrono::milliseconds elapsed = {});
/// The first `most`, and the row of `self` wherever it is.
[[nodiscard]] Lines standings(const protocol::Standings& standings, const std::string& self, std::size_t most);

/// What to tell someone whose report was taken. `room` is the one that they named, if any.
[[nodiscard]] std::string report_receipt(const protocol::Ok& answer, const std::optional<std::string>& room);

}  // namespace marienbad::client::render
