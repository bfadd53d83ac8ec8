#include "server/store/rooms.hpp"

#include "server/store/players.hpp"
#include "server/store/tournaments.hpp"

namespace marienbad::store {
namespace {

std::vector<StoredRoom> select_rooms(Database& database, const std::string& where, const auto&... parameters) {
    using Seated = std::optional<row::Player>;
    const std::string sql = R"(SELECT rooms.*, p0.*, p1.* FROM rooms
        LEFT JOIN players p0 ON p0.id = seat0 LEFT JOIN players p1 ON p1.id = seat1 WHERE )";
    std::vector<StoredRoom> rooms;
    const auto keep = [&](const auto&... row) { rooms.push_back(stored_room(row...)); };
    select_each<row::Room, Seated, Seated>(database, keep, sql + where, parameters...);
    return rooms;
}

std::vector<Room> readable(const std::vector<StoredRoom>& rows) {
    std::vector<Room> rooms;
    for (const StoredRoom& row : rows) {
        if (auto room = unpack_or_warn(row)) {
            rooms.push_back(std::move(*room));
        }
    }
    return rooms;
}

}  // namespace

std::optional<Room> room_with_code(Database& database, RoomCode code) {
    return first_of(readable(select_rooms(database, "code = $1", code)));
}

std::vector<Room> rooms_hosted_by(Database& database, PlayerId id, std::size_t most) {
    return readable(select_rooms(
        database, "host = $1 AND coalesce(seat0, 0) <> $1 AND coalesce(seat1, 0) <> $1 LIMIT $2", id, most));
}

std::vector<Room> rooms_seating(Database& database, PlayerId id, std::size_t most) {
    return readable(select_rooms(database, "seat0 = $1 OR seat1 = $1 LIMIT $2", id, most));
}

std::vector<Room> challenges_to(Database& database, PlayerId id, std::size_t most) {
    return readable(select_rooms(
        database, "invited = $1 AND NOT EXISTS (SELECT 1 FROM blocks WHERE player = $1 AND whom = host) LIMIT $2", id,
        most));
}

std::vector<Room> tables_awaited_by(Database& database, PlayerId id, std::size_t most) {
    return readable(select_rooms(database, "code IN (SELECT room FROM waiting WHERE player = $1) LIMIT $2", id, most));
}

std::vector<Room> rooms_from(Database& database, RoomCode first, std::size_t most) {
    return readable(packed_rooms_from(database, first, most));
}

std::vector<StoredRoom> packed_rooms_from(Database& database, RoomCode first, std::size_t most) {
    return select_rooms(database, "code >= $1 ORDER BY code LIMIT $2", first, most);
}

std::int64_t unmet_challenges(Database& database, PlayerId from, PlayerId to, WallTime time) {
    return database.number(R"(SELECT (SELECT count(*) FROM rooms WHERE host = $1 AND invited = $2)
        + (SELECT count(*) FROM unmet_challenges WHERE player = $1 AND invited = $2 AND ended >= $3))",
                           from, to, time);
}

bool is_code_taken(Database& database, RoomCode code) {
    constexpr std::string_view sql = R"(SELECT 1 WHERE EXISTS (SELECT 1 FROM rooms WHERE code = $1)
        OR EXISTS (SELECT 1 FROM games WHERE code = $1) OR EXISTS (SELECT 1 FROM tournaments WHERE code = $1))";
    return database.number(sql, code) != 0;
}

void open_room(Database& database, const Room& room, std::optional<Epoch> owner) {
    insert(database, row::Room{.code = room.code,
                               .seat = room.person_ids(),
                               .owner = owner,
                               .state = {pack(room)},
                               .host = room.host,
                               .needs = reader_version_for(room),
                               .invited = room.invited});
}

void change_room(Database& database, const Room& room, bool reseated) {
    database.run("UPDATE rooms SET state = $2 WHERE code = $1", room.code, Blob{pack(room)});
    if (reseated) {
        database.run("UPDATE rooms SET seat0 = $2, seat1 = $3, invited = NULL WHERE code = $1", room.code,
                     room.person_id(Seat::first), room.person_id(Seat::second));
    }
}

void change_waiting_list(Database& database, const Room& before, const Room& after) {
    for (const PlayerId player : before.waiting_list()) {
        if (!after.position_of(player)) {
            database.run("DELETE FROM waiting WHERE room = $1 AND player = $2", after.code, player);
        }
    }
    for (const PlayerId player : after.waiting_list()) {
        if (!before.position_of(player)) {
            insert(database, row::Waiting{after.code, player}, " ON CONFLICT DO NOTHING");
        }
    }
}

void close_room(Database& database, RoomCode code, WallTime now) {
    database.run("DELETE FROM rooms WHERE code = $1", code);
    database.run("DELETE FROM waiting WHERE room = $1", code);
    database.run(R"(INSERT INTO closed_chat (closed, room, player, seat, aside_in, text)
        SELECT $2, room, player, seat, aside_in, text FROM chat WHERE room = $1 ORDER BY serial)",
                 code, now);
    database.run("DELETE FROM chat WHERE room = $1", code);
}

void set_aside(Database& database, RoomCode code) {
    database.transaction([&] {
        if (const auto room = find<row::Room>(database, code)) {
            insert(database, row::DamagedRoom{code, room->seat, room->state});
        }
        close_room(database, code, {});
        decide_pairing(database, {code});  // So that no tournament waits for the room's result.
    });
}

void load_open_rooms(Database& database, const std::function<void(Room)>& each) {
    constexpr std::size_t at_once = 1000;
    for (auto rows = packed_rooms_from(database, {}, at_once); !rows.empty();
         rows = packed_rooms_from(database, {rows.back().code.bits + 1}, at_once)) {
        for (Room& room : unpack_all(rows, [&](RoomCode code) { set_aside(database, code); })) {
            each(std::move(room));
        }
    }
}

}  // namespace marienbad::store
