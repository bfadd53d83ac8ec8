#include "server/core/room/notifications.hpp"

#include "server/core/room/open_rooms.hpp"
#include "server/model/views.hpp"

namespace marienbad::core {
namespace {

using protocol::Notification;
using protocol::NotificationKind;
namespace occasion = protocol::occasion;

protocol::Occasion occasion_for(const Room& room, Seat seat, NotificationKind kind) {
    if (kind == NotificationKind::started) {
        const bool was_waiting = room.game == 1 && room.host == room.person_id(seat);
        if (room.turn() == seat) {
            return was_waiting ? occasion::sat_down_your_turn : occasion::began_your_turn;
        }
        return was_waiting ? occasion::sat_down : occasion::began;
    }
    if (kind == NotificationKind::your_turn) {
        return occasion::turn_against;
    }
    if (kind == NotificationKind::offer) {
        return room.result ? occasion::rematch : occasion::takeback;
    }
    if (!room.result.value().winner) {
        return occasion::aborted;
    }
    return room.result->winner == seat ? occasion::won : occasion::lost;
}

std::optional<NotificationKind> what_happened(const Room& before, const Room& after, Seat seat) {
    if (after.began_since(before)) {
        return NotificationKind::started;
    }
    if (after.turned_since(before) && after.turn() == seat) {
        return NotificationKind::your_turn;
    }
    if (before.status == Status::playing && after.result) {
        return NotificationKind::result;
    }
    return after.offer == other(seat) && after.offer != before.offer ? std::optional{NotificationKind::offer}
                                                                     : std::nullopt;
}

}  // namespace

void Notifications::after_pairing(const LiveRoom& live) {
    for (const Seat seat : game::both_seats) {
        check_later(*live.room, seat);
    }
}

void Notifications::after_challenge(const Room& room) const {
    context_.notifier.notify(room.invited.value(),
                             Notification::of(occasion::challenge, room.code.str(), room.person(Seat::first)->name));
}

void Notifications::after_change(const Room& before, const LiveRoom& live, std::optional<PlayerId> actor) {
    const Room& room = *live.room;
    for (const Seat seat : game::both_seats) {
        const auto kind = context_.notifier.is_on() && room.person(seat) != nullptr && room.person_id(seat) != actor
                              ? what_happened(before, room, seat)
                              : std::nullopt;
        if (kind && live.is_away(seat)) {
            send(room, seat, *kind);
        } else if (kind == NotificationKind::started) {
            check_later(room, seat);
        }
    }
}

void Notifications::after_declining(const LiveRoom& live, const Player& by) const {
    if (live.is_away(Seat::first)) {
        context_.notifier.notify(live.room->person(Seat::first)->id,
                                 Notification::of(occasion::declined, live.room->code.str(), by.name));
    }
}

void Notifications::check_later(const Room& room, Seat seat) {
    constexpr std::chrono::seconds time_to_show_up{2};
    if (context_.notifier.is_on()) {
        starts_.push(context_.now.instant + time_to_show_up, {room.code, room.game, seat});
    }
}

void Notifications::advance() {
    while (const auto start = starts_.pop(context_.now.instant)) {
        const LiveRoom* live = rooms_.find(start->room);
        // If the opponent has moved meanwhile, that has been pushed already.
        if (live != nullptr && live->room->status == Status::playing && live->room->game == start->game &&
            live->room->moves.empty() && live->is_away(start->seat) && !live->has_seen_game(start->seat)) {
            send(*live->room, start->seat, NotificationKind::started);
        }
    }
}

void Notifications::send(const Room& room, Seat seat, NotificationKind kind) const {
    const std::string opponent = view::occupant(room, other(seat)).value().name;
    context_.notifier.notify(room.person(seat)->id,
                             Notification::of(occasion_for(room, seat, kind), room.code.str(), opponent));
}

}  // namespace marienbad::core
