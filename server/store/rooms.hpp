// The open rooms. A room that cannot be unpacked is logged and left out of what is returned.
#pragma once

#include "server/store/records.hpp"
#include "server/store/room_format.hpp"

namespace marienbad::store {

[[nodiscard]] std::optional<Room> room_with_code(Database& database, RoomCode code);
/// The rooms that the player hosts and has no seat in.
[[nodiscard]] std::vector<Room> rooms_hosted_by(Database& database, PlayerId id, std::size_t most);
[[nodiscard]] std::vector<Room> rooms_seating(Database& database, PlayerId id, std::size_t most);
/// The rooms that keep a seat for the player, except those of hosts whom the player has blocked.
[[nodiscard]] std::vector<Room> challenges_to(Database& database, PlayerId id, std::size_t most);
/// The tables on whose waiting lists the player is.
[[nodiscard]] std::vector<Room> tables_awaited_by(Database& database, PlayerId id, std::size_t most);
/// One page of open rooms in order of code, starting at `first`.
[[nodiscard]] std::vector<Room> rooms_from(Database& database, RoomCode first, std::size_t most);
[[nodiscard]] std::vector<StoredRoom> packed_rooms_from(Database& database, RoomCode first, std::size_t most);
/// How many challenges from one player to another are open, or have ended unaccepted since `time`.
[[nodiscard]] std::int64_t unmet_challenges(Database& database, PlayerId from, PlayerId to, WallTime time);
/// Whether an open room, a past game or a tournament has this code.
[[nodiscard]] bool is_code_taken(Database& database, RoomCode code);

void open_room(Database& database, const Room& room, std::optional<Epoch> owner);
void change_room(Database& database, const Room& room, bool reseated);
/// Keeps the table `waiting` the same as the room's waiting list.
void change_waiting_list(Database& database, const Room& before, const Room& after);
void close_room(Database& database, RoomCode code, WallTime now);

/// Moves a room that cannot be unpacked to the table `damaged_rooms`, in a transaction of its own.
void set_aside(Database& database, RoomCode code);
/// Gives `each` every open room, and sets aside those that cannot be unpacked. For a server that runs alone.
void load_open_rooms(Database& database, const std::function<void(Room)>& each);

}  // namespace marienbad::store
