#include "server/model/inbox_views.hpp"

#include "server/model/views.hpp"

namespace marienbad::model::view {
namespace {

using protocol::InboxKind;

protocol::InboxItem& add_item(InboxEntry& entry, InboxKind kind, const Room& room) {
    protocol::InboxItem& item = entry.items.emplace_back();
    item.kind = kind;
    item.room = room.code.str();
    item.tournament = room.tournament();
    item.title = room.title;
    item.days_per_move = room.format->days_per_move();
    if (room.clock) {
        item.clock = {room.clock->initial.count(), room.clock->increment.count()};
    }
    return item;
}

std::optional<InboxKind> kind_for(const Room& room, Seat own) {
    if (room.status == Status::playing) {
        return room.turn() == own ? InboxKind::your_turn : InboxKind::playing;
    }
    if (room.status == Status::waiting) {
        return InboxKind::waiting;
    }
    const bool goes_on = !room.is_over() || room.series_goes_on() || room.passes_seat_on();
    return goes_on ? std::optional{InboxKind::between_games} : std::nullopt;
}

void add_seated_items(InboxEntry& entry, const Room& room, Seat own) {
    if (const auto kind = kind_for(room, own)) {
        protocol::InboxItem& item = add_item(entry, *kind, room);
        item.from = counterpart(room, other(own));
        item.seat = seat(own);
        item.game = room.game;
        item.rows = room.board.to_vector();
        item.host = room.host == room.person_id(own);
        item.lesson = is<Lesson>(room.format) ? get<Lesson>(room.format).id : "";
        item.opponent = room.invited ? to_string(*room.invited) : "";
    }
    if (room.offer == other(own)) {
        protocol::InboxItem& item = add_item(entry, InboxKind::offer, room);
        item.from = counterpart(room, other(own));
        item.offer = room.result ? protocol::Offer::rematch : protocol::Offer::takeback;
    }
}

InboxEntry entry_without_deadlines(const Room& room, PlayerId player) {
    const auto own = room.seat_of(player);
    InboxEntry entry{room.code, room.version, own.has_value()};
    if (room.closing) {
        return entry;
    }
    if (own) {
        add_seated_items(entry, room, *own);
    } else if (room.invited == player) {
        protocol::InboxItem& item = add_item(entry, InboxKind::challenge, room);
        item.from = counterpart(room, Seat::first);
        item.rules = rules(room.rules);
        item.first_to = room.first_to;
    } else if (const auto position = room.position_of(player)) {
        protocol::InboxItem& item = add_item(entry, InboxKind::line, room);
        item.from = counterpart(room, Seat::second);
        item.position = *position;
    }
    if (!own && room.host == player) {
        protocol::InboxItem& item = add_item(entry, InboxKind::hosting, room);
        item.from = counterpart(room, Seat::first);
        item.started = room.status == Status::playing;
        item.standing = room.format->is_standing();
    }
    return entry;
}

/// When the player loses what their first item is about.
std::optional<Warning> warning_for(const LiveRoom& live, PlayerId player, const Periods& periods) {
    if (const auto since = live.waiting.gone_since(player)) {
        return Warning{*since + periods.sleep_grace, DeadlineReason::absent};
    }
    // A challenge lapses when its maker's time is up.
    const auto own = live.room->invited == player ? Seat::first : live.room->seat_of(player);
    return plan_of(live, periods).first_warning([&](const Warning& each) { return each.seat == own; });
}

}  // namespace

std::optional<protocol::Counterpart> counterpart(const Room& room, Seat seat) {
    auto found = occupant(room, seat);
    if (!found) {
        return std::nullopt;
    }
    return protocol::Counterpart{{std::move(found->id), std::move(found->name), found->program}, found->bot};
}

InboxEntry inbox_entry(const Room& room, PlayerId player, WallTime now) {
    InboxEntry entry = entry_without_deadlines(room, player);
    const bool is_due = room.status == Status::waiting || (!room.result && room.person_id(room.turn()) == player);
    if (!entry.items.empty() && room.format->days_per_move() > 0 && is_due) {
        entry.items.front().in_ms = std::max(Millis{0}, std::chrono::ceil<Millis>(room.due - now)).count();
        entry.items.front().reason = DeadlineReason::days;
    }
    return entry;
}

InboxEntry inbox_entry(const LiveRoom& live, PlayerId player, const Periods& periods, Instant now) {
    InboxEntry entry = entry_without_deadlines(*live.room, player);
    if (const auto warning = entry.items.empty() ? std::nullopt : warning_for(live, player, periods)) {
        entry.items.front().in_ms = millis_until(warning->when, now);
        entry.items.front().reason = warning->reason;
    }
    return entry;
}

}  // namespace marienbad::model::view
