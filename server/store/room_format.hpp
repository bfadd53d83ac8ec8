#pragma once

// A room as stored: the byte 2, tagged fields in protobuf's wire format, and a CRC-32 of both. A reader keeps the
// fields that it does not know, and writes them back, so a new field needs no new format. A seat records only what kind
// of occupant it has: who that is, and the room's code, stand in the row's own columns.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "server/model/room.hpp"

namespace marienbad::store {

/// What a server must understand to take charge of a room. Raise it, and store it in `rooms.needs`, only for rooms
/// that an older server would get wrong by skipping their new fields. Older nodes then leave those to newer ones.
inline constexpr std::int64_t room_reader_version = 0;

/// A row of `rooms` or `games`.
struct StoredRoom {
    RoomCode code;
    std::string state;
    PerSeat<Player> people{};  ///< Of the seats that `state` says have a person.
};

[[nodiscard]] std::string pack(const Room& room);
/// Reads any format. Throws Damage unless it is a room that keeps every invariant.
[[nodiscard]] Room unpack(const StoredRoom& stored);

/// Logs damage and returns nothing, in place of throwing.
[[nodiscard]] std::optional<Room> unpack_or_warn(const StoredRoom& stored);

/// Returns the rooms that can be unpacked. Each of the others is logged and passed to `set_aside`.
[[nodiscard]] std::vector<Room> unpack_all(const std::vector<StoredRoom>& rows,
                                           const std::function<void(RoomCode)>& set_aside);

/// For `unpack`. The room has no board yet, and is not checked.
[[nodiscard]] Room unpack_format_1(std::string_view bytes);

}  // namespace marienbad::store
