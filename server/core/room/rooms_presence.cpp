// Who is in a room, and under which name.

#include <algorithm>
#include <limits>
#include <utility>

#include "server/core/room/rooms.hpp"
#include "server/core/room/views.hpp"

namespace marienbad::core {

void Rooms::enter(LiveRoom& live, ConnectionId connection, PlayerId player) {
    live.presence.enter(connection, player);
    const Room& room = *live.room;
    if (room.clock_runs() && room.person_id(room.turn()) == player && live.clock_starts > room_time()) {
        live.clock_starts = room_time();  // The mover is back, so their grace is over.
        publish_clock(live);
        set_alarm(live);
    }
    directory_.relist(live);
    queue_presence(live);
}

bool Rooms::readmit(ConnectionId connection, PlayerId player, RoomCode code) {
    LiveRoom* live = find(code);
    if (live == nullptr || std::ranges::count(live->room->banned, player) > 0) {
        return false;
    }
    enter(*live, connection, player);
    return true;
}

void Rooms::repeat(RoomCode code) {
    if (const LiveRoom* live = find(code)) {
        listener_.publish(bulletin(*live, view::state(*live, room_time())));
        publish_clock(*live);
    }
}

void Rooms::depart(ConnectionId connection, RoomCode code) {
    if (LiveRoom* live = find(code)) {
        leave(*live, connection);
    }
}

void Rooms::leave(LiveRoom& live, ConnectionId connection) {
    const auto gone = live.presence.leave(connection);
    if (!gone) {
        return;
    }
    if (const auto seat = live.room->seat_of(*gone)) {
        live.away_since[*seat] = room_time();
    }
    live.emptied = room_time();
    directory_.relist(live);
    queue_presence(live);
    set_alarm(live);
}

void Rooms::expel(LiveRoom& live, PlayerId player) {
    Bulletin notice = bulletin(live, protocol::Closed{live.room->code.str(), protocol::CloseReason::removed});
    notice.only_player = player;
    listener_.publish(notice);
    for (const ConnectionId connection : live.presence.list_connections_of(player)) {
        leave(live, connection);
    }
}

void Rooms::rename(const Player& player) {
    for (const RoomCode code : directory_.rooms_of(player.id, std::numeric_limits<std::size_t>::max())) {
        LiveRoom& live = *rooms_.at(code);
        if (const auto seat = live.room->seat_of(player.id);
            seat && (live.locked || *live.room->person(*seat) != player)) {
            std::erase_if(live.renames, [&](const Player& earlier) { return earlier.id == player.id; });
            live.renames.push_back(player);
            set_alarm(live);
        }
    }
}

void Rooms::queue_presence(LiveRoom& live) {
    if (!std::exchange(live.presence_queued, true)) {
        presence_due_.emplace_back(context_.now.instant + context_.settings.periods.presence_batch, live.room->code);
    }
}

}  // namespace marienbad::core
