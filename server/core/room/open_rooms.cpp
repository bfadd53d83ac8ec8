#include "server/core/room/open_rooms.hpp"

#include <utility>

#include "server/core/room/notices.hpp"
#include "server/model/deadlines.hpp"
#include "server/model/views.hpp"

namespace marienbad::core {

LiveRoom* OpenRooms::find(RoomCode code) const {
    const auto found = rooms_.find(code);
    return found == rooms_.end() ? nullptr : found->second.get();
}

LiveRoom& OpenRooms::install(std::shared_ptr<const Room> room) {
    const RoomCode code = room->code;
    const auto [entry, is_new] = rooms_.emplace(code, std::make_unique<LiveRoom>(std::move(room), clock_.moment()));
    require(is_new, "a room is in memory once");
    LiveRoom& live = *entry->second;
    index(live);
    set_alarm(live);
    inbox_updates_.note(*live.room);
    if (live.room->version == 1 && live.room->status == Status::playing && !live.room->host) {
        notifications_.after_pairing(live);
    }
    return live;
}

void OpenRooms::adopt(Room room) {
    LiveRoom& live = install(std::make_shared<const Room>(std::move(room)));
    live.chat_not_loaded = true;
    if (live.room->format->is_standing()) {
        on_side_results();
    }
    for (const Seat seat : game::both_seats) {
        if (const auto player = live.room->person_id(seat); player && (live.room->version > 1 || live.room->invited)) {
            live.excuse(*player, clock_.now() + context_.settings.periods.restart_grace);
        }
    }
}

void OpenRooms::replace(LiveRoom& live, std::shared_ptr<const Room> next) {
    const bool reseated = next->reseated_since(*live.room);
    const bool began = next->began_since(*live.room);
    const bool waiting_list_changed = next->waiting_list().size() != live.room->waiting_list().size();
    const bool only_moved = next->status == live.room->status && next->moves.size() > live.room->moves.size();
    if (reseated || waiting_list_changed) {
        directory_.remove(live);
    }
    live.become(std::move(next), clock_.moment());
    if (reseated || waiting_list_changed) {
        index(live);
    } else if (only_moved) {
        directory_.note_move(*live.room);
    } else {
        directory_.relist(live);
    }
    if (live.room->result && is<SideGame>(live.room->format)) {
        on_side_results();
    }
    if (reseated || waiting_list_changed || (began && (live.is_away(Seat::first) || live.is_away(Seat::second)))) {
        note_presence(live);
    }
}

/// Call this when a room is installed or its seats change. It also closes its players' surplus finished rooms.
void OpenRooms::index(LiveRoom& live) {
    directory_.add(live);
    for (const auto player : participants_of(*live.room)) {
        // The player may have been renamed or deleted while the room was being stored or loaded.
        if (const Player* changed = player ? identities_.recently_changed(*player) : nullptr) {
            rename(live, *changed);
        }
        if (LiveRoom* surplus = player ? directory_.surplus_room_of(*player, context_.settings.limits) : nullptr) {
            surplus->evictable = true;
            set_alarm(*surplus);
        }
    }
}

void OpenRooms::erase(LiveRoom& live) {
    const RoomCode code = live.room->code;
    inbox_updates_.after_closing(*live.room);
    directory_.remove(live);
    alarms_.cancel(live);
    rooms_.erase(code);
}

void OpenRooms::clear() {
    for_each([](const LiveRoom& live) { require(!live.locked, "no room is forgotten during its commit"); });
    directory_ = {};
    alarms_ = {};
    presence_due_ = {};
    rooms_.clear();
}

void OpenRooms::enter(LiveRoom& live, const Subscription& subscription) {
    const Instant clock_started = live.clock_starts;
    live.enter(subscription, clock_.now());
    inbox_updates_.note(*live.room, subscription.player);
    if (live.clock_starts != clock_started) {
        publish_clock(live);
    }
    note_presence(live);
}

void OpenRooms::restore(RoomCode code, const Subscription& subscription) {
    LiveRoom* live = find(code);
    if (live != nullptr && live->room->bans(subscription.player)) {
        context_.listener->publish(expel(*live, subscription.connection));
    } else if (live != nullptr) {
        enter(*live, subscription);
    }
}

void OpenRooms::leave(LiveRoom& live, ConnectionId connection) {
    if (const auto player = live.leave(connection, clock_.now())) {
        inbox_updates_.note(*live.room, *player);
        note_presence(live);
    }
}

Event OpenRooms::expel(LiveRoom& live, ConnectionId connection) {
    leave(live, connection);
    return room_event(live, {protocol::Closed{live.room->code.str(), protocol::CloseReason::removed}, true},
                      {.connection = connection});
}

void OpenRooms::note_presence(LiveRoom& live) {
    if (live.room->is_bots_table()) {
        on_table_changed(live);
    }
    directory_.relist(live);
    if (!std::exchange(live.presence_queued, true)) {
        presence_due_.push(context_.now.instant + context_.settings.periods.presence_batch, live.room->code);
    }
    set_alarm(live);
}

void OpenRooms::publish_due() {
    notifications_.advance();
    for (const auto& [code, player] : inbox_updates_.take_noted()) {
        if (const LiveRoom* live = find(code)) {
            inbox_updates_.publish(*live, player);
        }
    }
    while (const auto code = presence_due_.pop(context_.now.instant)) {
        if (LiveRoom* live = find(*code)) {
            live->presence_queued = false;
            context_.listener->publish(room_event(*live, {view::presence(*live, context_.settings, clock_.now())}));
        }
    }
}

void OpenRooms::excuse(LiveRoom& live, PlayerId player) {
    live.excuse(player, clock_.now() + context_.settings.periods.restart_grace);
    const auto seat = live.room->seat_of(player);
    if (seat) {
        live.unseen[*seat] = true;  // The player may have missed the start of the game.
        inbox_updates_.note(*live.room, player);
        note_presence(live);
    }
    if (seat == live.room->turn()) {
        publish_clock(live);
    }
}

void OpenRooms::update(const Credentials& credentials) {
    const Player& player = credentials.player;
    const bool is_banned = in_force(credentials.sanctions, SanctionKind::ban, context_.now.wall) != nullptr;
    for (LiveRoom* live : directory_.rooms_of(player.id)) {
        rename(*live, player);
        if (const auto seat = live->room->seat_of(player.id); seat && is_banned) {
            live->is_banned[*seat] = true;
            set_alarm(*live);
        }
        if (is_banned && live->room->host == player.id) {
            close_after_game(*live);
        }
    }
}

void OpenRooms::rename(LiveRoom& live, const Player& player) {
    if (player.deleted && live.room->host == player.id) {
        close_after_game(live);
    }
    if (const auto seat = live.room->seat_of(player.id)) {
        std::erase_if(live.renames, [&](const Player& earlier) { return earlier.id == player.id; });
        if (live.locked || *live.room->person(*seat) != player) {
            live.renames.push_back(player);
            set_alarm(live);
        }
    }
}

void OpenRooms::obey(const TournamentOrders& orders) {
    std::map<PlayerId, std::string> aliases;
    for (const auto& [player, name] : orders.aliases) {
        aliases[player] = name;
    }
    std::map<RoomCode, std::optional<Ruling>> rulings;
    for (const Ruling& ruling : orders.rulings) {
        rulings[ruling.room] = ruling;
    }
    for (LiveRoom* live : directory_.matches_of(orders.tournament)) {
        const auto alias_in = [&](Seat seat) { return aliases[live->room->person_id(seat).value()]; };
        give_order(*live, {orders.title,
                           orders.is_public,
                           orders.chat_off,
                           {{alias_in(Seat::first), alias_in(Seat::second)}},
                           rulings[live->room->code]});
    }
}

void OpenRooms::retitle(LiveRoom& live, std::string title) {
    give_order(live, {std::move(title), live.room->is_public, live.room->chat_off});
}

void OpenRooms::give_order(LiveRoom& live, RoomOrder order) {
    if (live.order || !order.is_met_by(*live.room)) {
        live.order = std::make_shared<const RoomOrder>(std::move(order));
        set_alarm(live);
    }
}

void OpenRooms::close_after_game(LiveRoom& live) {
    live.closes_after_game = true;
    set_alarm(live);
}

void OpenRooms::repeat(const LiveRoom& live) const {
    context_.listener->publish(room_event(live, {state_of(live)}));
    publish_clock(live);
    for (const PlayerId player : live.room->waiting_list()) {
        context_.listener->publish(notice::of_waiting_position(*live.room, player));
    }
    if (live.waiting.called) {
        context_.listener->publish(notice::seat_offered(*live.room, *live.waiting.called));
    }
}

void OpenRooms::repeat_unseen() const {
    for_each([&](const LiveRoom& live) {
        for (const Seat seat : game::both_seats) {
            if (live.room->status == Status::playing && live.is_missed(seat) && !live.has_seen_game(seat)) {
                context_.listener->publish(notice::started(*live.room, seat));
            }
        }
    });
}

void OpenRooms::repeat_inbox(PlayerId player) const {
    for (const auto& rooms : {directory_.rooms_of(player), directory_.rooms_expecting(player)}) {
        for (const LiveRoom* live : rooms) {
            inbox_updates_.publish(*live, player);
        }
    }
}

protocol::State OpenRooms::state_of(const LiveRoom& live) const {
    return view::state(live, context_.settings.periods, clock_.now());
}

void OpenRooms::publish_clock(const LiveRoom& live) const {
    if (const auto clock = view::clock(live, clock_.now()); clock && live.room->clock_runs()) {
        context_.listener->publish(room_event(live, {protocol::ClockResumed{live.room->code.str(), *clock}}));
    }
}

void OpenRooms::set_stopped(bool stopped) {
    clock_.set_stopped(stopped);
    if (!stopped) {
        publish_resumed_clocks();
    }
}

void OpenRooms::skip(Instant::duration frozen) {
    clock_.skip(frozen);
    publish_resumed_clocks();
}

void OpenRooms::publish_resumed_clocks() {
    for_each([&](const LiveRoom& live) {
        publish_clock(live);
        inbox_updates_.note(*live.room);
    });
}

void OpenRooms::set_alarm(LiveRoom& live) {
    alarms_.set(live, plan_of(live, context_.settings.periods).next().when);
}

LiveRoom* OpenRooms::take_due() {
    const auto code = clock_.is_stopped() ? std::nullopt : alarms_.ringing(clock_.now());
    LiveRoom* live = code ? rooms_.at(*code).get() : nullptr;
    if (live != nullptr) {
        alarms_.cancel(*live);
    }
    return live;
}

std::optional<protocol::Error> OpenRooms::check_opening(PlayerId player) const {
    if (rooms_.size() >= context_.settings.limits.rooms) {
        return refusal("server_full_of_rooms");
    }
    return directory_.check_quota(player, context_.settings.limits);
}

std::size_t OpenRooms::entry_count() const {
    return rooms_.size() + directory_.entries() + alarms_.size() + presence_due_.size() + inbox_updates_.noted() +
           notifications_.entry_count();
}

}  // namespace marienbad::core
