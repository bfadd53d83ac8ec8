#include "server/core/room/news.hpp"

#include "server/store/news.hpp"

namespace marienbad::core::news {

namespace {

using Kind = row::News::Kind;

Task<> store_and_deliver(Context& context, List list) {
    constexpr int most_tries = 3;
    Records records;
    add_to(records, list);
    for (int tries = 0; tries < most_tries; ++tries) {
        if (const auto stored = co_await attempt(context.journal.commit(records))) {
            co_return deliver(context, list);
        }
    }
}

}  // namespace

List of_change(const LiveRoom& live, const Room& next, std::optional<PlayerId> actor, WallTime now) {
    const Room& room = *live.room;
    List list;
    for (const Seat seat : game::both_seats) {
        const Player* player = room.person(seat);
        if (player == nullptr || player->deleted || player->id == actor) {
            continue;
        }
        if (room.status == Status::playing && next.result && live.is_away(seat)) {
            list.push_back({player->id, room.code, Kind::result, now, room.game});
        } else if (room.status == Status::waiting && next.is_free(seat) && !actor) {
            list.push_back({player->id, room.code, Kind::lost_seat, now});
        }
    }
    // A place is reported as lost only when the server takes it away by itself, so that there is no actor.
    for (const PlayerId player : actor ? std::span<const PlayerId>{} : room.waiting_list()) {
        if (!next.position_of(player)) {
            list.push_back({player, room.code, Kind::lost_place, now});
        }
    }
    return list;
}

List of_closing(const Room& room, protocol::CloseReason reason, WallTime now) {
    const Player* host = room.person(Seat::first);
    if (room.status != Status::waiting || host == nullptr || host->deleted ||
        reason == protocol::CloseReason::host_left) {
        return {};
    }
    const Kind if_lapsed = room.invited ? Kind::unanswered : Kind::lost_room;
    return {{host->id, room.code, reason == protocol::CloseReason::declined ? Kind::declined : if_lapsed, now, 0,
             room.invited}};
}

List of_chat(const LiveRoom& live, const ChatMessage& message, WallTime now) {
    List list;
    for (const Seat seat : game::both_seats) {
        const Player* player = live.room->person(seat);
        if (live.is_away(seat) && message.aside_in == 0 && !player->deleted && player->id != message.speaker.id) {
            list.push_back({player->id, live.room->code, Kind::chat, now, 1, message.speaker.id});
        }
    }
    return list;
}

void add_to(Records& records, const List& list) {
    for (const row::News& each : list) {
        records.push_back(store::deferred(store::add_news, each));
    }
}

void deliver(Context& context, const List& list) {
    for (const row::News& each : list) {
        context.inboxes->reload(each.player);
    }
}

void keep_late(Context& context, row::News news) {
    context.tasks.start(store_and_deliver(context, {std::move(news)}));
}

}  // namespace marienbad::core::news
