#include "server/core/room/directory.hpp"

#include <algorithm>

namespace marienbad::core {
namespace {

/// A player may leave behind this many finished rooms for each unfinished one that they may have.
constexpr std::size_t finished_allowance = 4;

std::span<const PlayerId> expected_in(const Room& room) {
    return room.invited ? std::span(&*room.invited, 1) : room.waiting_list();
}

std::vector<LiveRoom*> find_all(const auto& index, auto key) {
    std::vector<LiveRoom*> rooms;
    for (auto entry = index.lower_bound({key, RoomCode{}}); entry != index.end() && entry->first.first == key;
         ++entry) {
        rooms.push_back(entry->second);
    }
    return rooms;
}

}  // namespace

std::array<std::optional<PlayerId>, 3> participants_of(const Room& room) {
    return {room.host, room.person_id(Seat::first), room.person_id(Seat::second)};
}

void Directory::add(LiveRoom& live) {
    for (const auto participant : participants_of(*live.room)) {
        if (participant) {
            participants_.emplace(std::pair{*participant, live.room->code}, &live);
        }
    }
    for (const PlayerId player : expected_in(*live.room)) {
        expected_.emplace(std::pair{player, live.room->code}, &live);
    }
    if (const auto* match = get_if<TournamentMatch>(&live.room->format)) {
        matches_.emplace(std::pair{match->tournament, live.room->code}, &live);
    }
    relist(live);
}

void Directory::remove(const LiveRoom& live) {
    for (const auto participant : participants_of(*live.room)) {
        if (participant) {
            participants_.erase({*participant, live.room->code});
        }
    }
    for (const PlayerId player : expected_in(*live.room)) {
        expected_.erase({player, live.room->code});
    }
    if (const auto* match = get_if<TournamentMatch>(&live.room->format)) {
        matches_.erase({match->tournament, live.room->code});
    }
    listings_.remove(*live.room);
    live_games_.remove(*live.room);
    side_games_.remove(*live.room);
}

void Directory::relist(const LiveRoom& live) {
    listings_.update(live);
    live_games_.update(live);
    side_games_.update(live);
}

std::vector<LiveRoom*> Directory::rooms_of(PlayerId player) const {
    return find_all(participants_, player);
}

std::vector<LiveRoom*> Directory::rooms_expecting(PlayerId player) const {
    return find_all(expected_, player);
}

std::vector<LiveRoom*> Directory::matches_of(RoomCode tournament) const {
    return find_all(matches_, tournament);
}

std::optional<protocol::Error> Directory::check_quota(PlayerId player, const Limits& limits) const {
    const auto is_unfinished = [](const LiveRoom* live) {
        return !live->room->is_over() || live->room->format->is_standing();
    };
    if (limits.enforced &&
        std::cmp_greater_equal(std::ranges::count_if(rooms_of(player), is_unfinished), limits.rooms_per_player)) {
        return refusal("too_many_games");
    }
    return std::nullopt;
}

LiveRoom* Directory::surplus_room_of(PlayerId player, const Limits& limits) const {
    if (!limits.enforced) {
        return nullptr;
    }
    std::vector<LiveRoom*> rooms = rooms_of(player);
    std::erase_if(rooms, [](const LiveRoom* live) {
        return !live->room->is_over() || !live->presence.empty() || live->evictable ||
               live->room->format->is_standing();
    });
    return rooms.size() < finished_allowance * limits.rooms_per_player
               ? nullptr
               : std::ranges::min(rooms, {}, &LiveRoom::emptied);
}

}  // namespace marienbad::core
