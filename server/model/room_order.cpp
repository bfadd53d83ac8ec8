#include "server/model/room_order.hpp"

namespace marienbad::model {

bool RoomOrder::is_met_by(const Room& room) const {
    const auto* match = get_if<TournamentMatch>(&room.format);
    return room.title == title && room.is_public == is_public && room.chat_off == chat_off &&
           (match == nullptr || (match->aliases == aliases && (!ruling || room.is_over())));
}

Room RoomOrder::applied_to(Room room, Millis spent) const {
    room.title = title;
    room.is_public = is_public;
    room.chat_off = chat_off;
    auto* match = get_if<TournamentMatch>(&room.format);
    if (match == nullptr) {
        return room;
    }
    match->aliases = aliases;
    if (ruling && room.status == Status::playing) {
        match->ended_by_organiser = true;
        match->forfeiter = ruling->forfeiter;
        room.finish({std::nullopt, EndReason::aborted}, spent);
    } else if (ruling && !room.is_over()) {
        room.start_next_game();  // A match's result is stored with a game's end, so the next step aborts this game.
    }
    return room;
}

}  // namespace marienbad::model
