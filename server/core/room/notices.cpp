#include "server/core/room/notices.hpp"

#include "server/model/views.hpp"

namespace marienbad::core {

Event room_event(const LiveRoom& live, Broadcast broadcast, Audience audience) {
    audience.seated = live.room->person_ids();
    return {Topic::of(live.room->code), std::move(broadcast), audience};
}

namespace notice {
namespace {

using protocol::NoticeKind;

protocol::Notice notice_of(NoticeKind kind, const Room& room, const Player* from) {
    return {.kind = kind,
            .room = room.code.str(),
            .from = from != nullptr ? std::optional{view::person(room.as_named_here(*from))} : std::nullopt,
            .tournament = room.tournament()};
}

Event notify_if_absent(const Room& room, Seat seat, NoticeKind kind) {
    return {Topic::of(room.person_id(seat).value()),
            NotifyIfAbsent{notice_of(kind, room, room.person(other(seat))), room.code}};
}

}  // namespace

Event started(const Room& room, Seat seat) {
    return notify_if_absent(room, seat, NoticeKind::started);
}

Event declined(const Room& room, const Player& by) {
    return {Topic::of(room.person_id(room.offer.value()).value()),
            Broadcast{notice_of(NoticeKind::declined, room, &by)}};
}

Event of_challenge(const Room& room, NoticeKind kind) {
    return {Topic::of(room.invited.value()), Broadcast{notice_of(kind, room, room.person(room.offer.value()))}};
}

Event of_waiting_position(const Room& room, PlayerId player) {
    return {Topic::of(room.code),
            Broadcast{protocol::WaitingPosition{room.code.str(), room.position_of(player)}},
            {.player = player}};
}

Event seat_offered(const Room& room, PlayerId player) {
    return {Topic::of(room.code), Invite{.room = room.code, .sits = true}, {.player = player}};
}

std::vector<Event> of_change(const Room* before, const Room& after) {
    std::vector<Event> events;
    if (before == nullptr && after.invited) {
        events.push_back(of_challenge(after, NoticeKind::challenge));
    } else if (before == nullptr ? after.status == Status::playing : after.began_since(*before)) {
        for (const Seat seat : game::both_seats) {
            if (after.person(seat) != nullptr) {
                events.push_back(started(after, seat));
            }
        }
    } else if (before != nullptr && after.format->days_per_move() > 0 && after.turned_since(*before) &&
               after.person(after.turn()) != nullptr) {
        events.push_back(notify_if_absent(after, after.turn(), NoticeKind::your_turn));
    }
    for (const PlayerId player : before != nullptr ? before->waiting_list() : std::span<const PlayerId>{}) {
        if (after.position_of(player) != before->position_of(player) && !after.seat_of(player)) {
            events.push_back(of_waiting_position(after, player));
        }
    }
    return events;
}

}  // namespace notice
}  // namespace marienbad::core
