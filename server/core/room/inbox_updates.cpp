#include "server/core/room/inbox_updates.hpp"

#include <algorithm>

namespace marienbad::core {

void InboxUpdates::publish(const LiveRoom& live, PlayerId player) const {
    context_.inboxes->update(player, view::inbox_entry(live, player, context_.settings.periods, clock_.now()));
}

void InboxUpdates::after_change(const Room& before, const LiveRoom& live) const {
    const Room& room = *live.room;
    if (room.status == Status::playing && room.moves.size() > before.moves.size()) {
        // A move in mid-game concerns only the two players, and empties no entry.
        for (const auto player : room.person_ids().values) {
            if (player && context_.inboxes->is_followed(*player)) {
                publish(live, *player);
            }
        }
        return;
    }
    SmallSet<PlayerId, 4> players;
    for (const Room* each : {&before, &room}) {
        for_each_concerned(*each, [&](PlayerId player) { players.insert(player); });
    }
    for (const PlayerId player : players) {
        const bool may_be_empty = room.result || (!room.seat_of(player) && !room.position_of(player));
        if (may_be_empty || context_.inboxes->is_followed(player)) {
            publish(live, player);
        }
    }
}

void InboxUpdates::after_closing(const Room& room) const {
    for_each_concerned(room, [&](PlayerId player) {
        context_.inboxes->update(player, {room.code, InboxEntry::closed});
    });
}

void InboxUpdates::note(const Room& room) {
    for_each_concerned(room, [&](PlayerId player) { note_one(room, player); });
}

void InboxUpdates::note(const Room& room, PlayerId mover) {
    if (room.position_of(mover)) {
        note_one(room, mover);
    } else if (room.seat_of(mover)) {
        for (const auto player : {room.person_id(Seat::first), room.person_id(Seat::second), room.invited}) {
            if (player) {
                note_one(room, *player);
            }
        }
    }
}

void InboxUpdates::note_one(const Room& room, PlayerId player) {
    if (context_.inboxes->is_followed(player)) {
        noted_.emplace_back(room.code, player);
    }
}

}  // namespace marienbad::core
