#include "server/core/room/notices.hpp"

#include "server/model/views.hpp"

namespace marienbad::core {

Event room_event(const LiveRoom& live, protocol::Message message, std::optional<ConnectionId> only) {
    return {.to = Topic::of(live.room->code),
            .message = std::move(message),
            .seated = live.room->person_ids(),
            .only_connection = only};
}

namespace notice {
namespace {

using protocol::NoticeKind;

Event telling(PlayerId player, NoticeKind kind, const Room& room, const Player* from) {
    protocol::Notice notice{.kind = kind, .room = room.code.str(), .tournament = room.tournament()};
    if (from != nullptr) {
        notice.from = view::person(*from);
    }
    return {.to = Topic::of(player), .message = std::move(notice)};
}

/// It would be no news to a connection that is present in the room.
Event calling_back(const Room& room, Seat seat, NoticeKind kind) {
    require(room.person(seat) != nullptr, "only a person is told");
    Event event = telling(room.person(seat)->id, kind, room, room.person(other(seat)));
    event.unless_in = room.code;
    return event;
}

}  // namespace

Event started(const Room& room, Seat seat) {
    return calling_back(room, seat, NoticeKind::started);
}

Event declined(const Room& room, const Player& by) {
    return telling(room.person_id(room.offer.value()).value(), NoticeKind::declined, room, &by);
}

Event of_challenge(const Room& room, NoticeKind kind) {
    return telling(room.invited.value(), kind, room, room.person(room.offer.value()));
}

Event of_place(const Room& room, PlayerId player) {
    return {.to = Topic::of(room.code),
            .message = protocol::PlaceInLine{room.code.str(), room.position_of(player)},
            .only_player = player};
}

std::optional<Event> to_the_seat(const Room& room) {
    if (room.status != Status::waiting || room.waiting_list().empty()) {
        return std::nullopt;
    }
    return Event{
        .to = Topic::of(room.code), .only_player = room.waiting_list().front(), .enter = room.code, .sits = true};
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
        events.push_back(calling_back(after, after.turn(), NoticeKind::your_turn));
    }
    for (const PlayerId player : before != nullptr ? before->waiting_list() : std::span<const PlayerId>{}) {
        if (after.position_of(player) != before->position_of(player) && !after.seat_of(player)) {
            events.push_back(of_place(after, player));
        }
    }
    if (const auto call = to_the_seat(after)) {
        events.push_back(*call);
    }
    return events;
}

}  // namespace notice
}  // namespace marienbad::core
