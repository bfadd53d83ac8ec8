#include "server/core/lobby/directory.hpp"

#include <algorithm>

#include "server/core/refusals.hpp"
#include "server/core/room/views.hpp"

namespace marienbad::core {
namespace {

/// A cursor is the room's date and then its code, both of fixed width, so cursors sort as the list does.
constexpr unsigned date_digits = 12;
/// A player may leave behind this many finished rooms for each unfinished one that they may have.
constexpr std::size_t finished_allowance = 4;

/// Nobody should be led from the list into a game with someone who has gone.
bool is_listed(const LiveRoom& live) {
    const auto is_ghost = [&](Seat seat) { return live.is_gone(seat) && live.is_missed(seat); };
    const bool haunted = live.room->status == Status::waiting && std::ranges::any_of(game::both_seats, is_ghost);
    return live.room->is_public && !haunted && !live.room->invited;
}

}  // namespace

std::array<std::optional<PlayerId>, 3> tenants_of(const Room& room) {
    return {room.host, room.person_id(Seat::first), room.person_id(Seat::second)};
}

void Directory::add(LiveRoom& live) {
    for (const auto tenant : tenants_of(*live.room)) {
        if (tenant) {
            tenants_.emplace(std::pair{*tenant, live.room->code}, &live);
        }
    }
    relist(live);
}

void Directory::remove(const LiveRoom& live) {
    for (const auto tenant : tenants_of(*live.room)) {
        if (tenant) {
            tenants_.erase({*tenant, live.room->code});
        }
    }
    listed_.erase({live.room->created, live.room->code});
}

void Directory::relist(const LiveRoom& live) {
    const Place place{live.room->created, live.room->code};
    if (is_listed(live)) {
        listed_.emplace(place, &live);
    } else {
        listed_.erase(place);
    }
}

protocol::Message Directory::page(const protocol::request::List& asked) const {
    const auto& after = asked.after;
    auto entry = listed_.begin();
    if (after) {
        const auto date = protocol::from_base32(after->substr(0, date_digits), date_digits);
        const auto code = date ? RoomCode::parse(after->substr(date_digits)) : std::nullopt;
        if (!date || !code) {
            return refusal::bad_cursor();
        }
        entry = listed_.upper_bound({WallTime{WallTime::duration{*date}}, *code});
    }
    protocol::Rooms page;
    for (; entry != listed_.end() && page.rooms.size() < protocol::page_size; ++entry) {
        const auto date = static_cast<std::uint64_t>(entry->first.first.time_since_epoch().count());
        protocol::RoomSummary& summary = page.rooms.emplace_back(view::summary(*entry->second->room));
        summary.spectators = view::spectators(*entry->second);
        summary.cursor = protocol::to_base32(date, date_digits) + summary.room;
    }
    if (entry != listed_.end()) {
        page.next = page.rooms.back().cursor;
    }
    return page;
}

std::vector<LiveRoom*> Directory::rooms_of(PlayerId player) const {
    std::vector<LiveRoom*> rooms;
    for (auto entry = tenants_.lower_bound({player, RoomCode{}});
         entry != tenants_.end() && entry->first.first == player; ++entry) {
        rooms.push_back(entry->second);
    }
    return rooms;
}

std::optional<protocol::Error> Directory::check_quota(PlayerId player, const Limits& limits) const {
    const auto is_unfinished = [](const LiveRoom* live) { return !live->room->is_over(); };
    if (limits.enforced &&
        std::cmp_greater_equal(std::ranges::count_if(rooms_of(player), is_unfinished), limits.rooms_per_player)) {
        return protocol::Error{protocol::ErrorCode::limit_reached,
                               "You have too many unfinished games. Finish, resign or close one first."};
    }
    return std::nullopt;
}

LiveRoom* Directory::surplus_room_of(PlayerId player, const Limits& limits) const {
    if (!limits.enforced) {
        return nullptr;
    }
    std::vector<LiveRoom*> rooms = rooms_of(player);
    std::erase_if(rooms, [](const LiveRoom* live) {
        return !live->room->is_over() || !live->presence.empty() || live->makes_way;
    });
    return rooms.size() < finished_allowance * limits.rooms_per_player
               ? nullptr
               : std::ranges::min(rooms, {}, &LiveRoom::emptied);
}

}  // namespace marienbad::core
