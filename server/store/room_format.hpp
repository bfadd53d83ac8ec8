#pragma once

// The stored form of a room: the byte 2, tagged fields in protobuf's wire format, and a CRC-32 of both. A reader keeps
// the fields that it does not know and writes them back, so a new field needs no new format. A seat records only the
// kind of its occupant. The players' ids and the room's code are in the row's other columns.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "server/model/room.hpp"

namespace marienbad::store {

/// A node adopts only rooms whose `rooms.needs` is at most this. Raise it, and `reader_version_for`, only for rooms
/// that an older server would get wrong or could not read. Older nodes then leave those rooms to newer ones.
inline constexpr std::int64_t room_reader_version = 1;

/// The value of `rooms.needs` for a new room.
[[nodiscard]] std::int64_t reader_version_for(const Room& room);

/// A row of `rooms` or `games`.
struct StoredRoom {
    RoomCode code;
    std::string state;
    PerSeat<Player> people{};  ///< Used only for the seats in which `state` has a person.
};

[[nodiscard]] std::string pack(const Room& room);
/// Reads a room in any stored format. Throws Damage if it is corrupt or breaks an invariant.
[[nodiscard]] Room unpack(const StoredRoom& stored);

/// Like `unpack`, but logs a warning and returns nullopt instead of throwing.
[[nodiscard]] std::optional<Room> unpack_or_warn(const StoredRoom& stored);

/// Returns the rooms that can be unpacked. Each of the others is logged and passed to `set_aside`.
[[nodiscard]] std::vector<Room> unpack_all(const std::vector<StoredRoom>& rows,
                                           const std::function<void(RoomCode)>& set_aside);

/// A helper of `unpack`. The returned room has no board yet, and has not been validated.
[[nodiscard]] Room unpack_format_1(std::string_view bytes);

}  // namespace marienbad::store
