// How a room comes into memory: opened by somebody, or adopted from the store.

#include <algorithm>
#include <array>
#include <utility>

#include "server/core/refusals.hpp"
#include "server/core/room/rooms.hpp"

namespace marienbad::core {
namespace {

/// Finished rooms close by themselves, so a player may have this many times their quota of those.
constexpr std::size_t finished_allowance = 5;

}  // namespace

std::optional<protocol::Error> Rooms::check_quota(PlayerId player, bool opens_room) const {
    const Limits& limits = context_.settings.limits;
    if (opens_room && rooms_.size() >= limits.rooms) {
        return protocol::Error{protocol::ErrorCode::limit_reached,
                               "This server has all the rooms it can hold. Try again later."};
    }
    if (!limits.enforced) {
        return std::nullopt;
    }
    const std::size_t most = limits.rooms_per_player * finished_allowance;
    const auto codes = directory_.rooms_of(player, most);
    const auto unfinished = [&](RoomCode code) { return rooms_.at(code)->room->status != Status::finished; };
    if (codes.size() < most && std::cmp_less(std::ranges::count_if(codes, unfinished), limits.rooms_per_player)) {
        return std::nullopt;
    }
    return protocol::Error{protocol::ErrorCode::limit_reached,
                           "You have too many open rooms. Finish or leave one first."};
}

void Rooms::host(Call call, Room room) {
    if (const auto error = check_quota(call.player.id, true)) {
        return listener_.answer(call.connection, *error);
    }
    open(std::move(room), [this, call = std::move(call)](std::optional<RoomCode> code) {
        code ? conclude(*rooms_.at(*code), call, true) : listener_.answer(call.connection, refusal::unavailable());
    });
}

void Rooms::open(Room room, std::function<void(std::optional<RoomCode>)> done) {
    // A code names its games for good, so it must be new to history as well as to the open rooms.
    const std::array candidates{RoomCode::from_random(context_.secrets.bits()),
                                RoomCode::from_random(context_.secrets.bits())};
    const auto find_code = [candidates](StoreReader& reader) -> std::optional<RoomCode> {
        const auto* free = std::ranges::find_if_not(candidates, [&](RoomCode code) { return reader.code_taken(code); });
        return free == candidates.end() ? std::nullopt : std::optional{*free};
    };
    room.created = last_created_ = std::max(context_.now.wall, last_created_ + WallTime::duration{1});
    context_.reads.read(find_code, [this, room = std::move(room), done = std::move(done)](auto code) mutable {
        if (!code || !*code) {
            return done(std::nullopt);
        }
        room.code = **code;
        auto opened = std::make_shared<const Room>(std::move(room));
        context_.journal.write({record::RoomOpened{opened}}, [this, opened, done = std::move(done)](bool stored) {
            if (stored) {
                set_alarm(install(opened));
            }
            done(stored ? std::optional{opened->code} : std::nullopt);
        });
    });
}

LiveRoom& Rooms::install(std::shared_ptr<const Room> room) {
    const Instant now = room_time();
    LiveRoom& live = *rooms_.emplace(room->code, std::make_unique<LiveRoom>()).first->second;
    live.room = std::move(room);
    live.phase_began = live.clock_starts = live.last_used = live.emptied = now;
    live.away_since = {{now, now}};
    directory_.add(live);
    return live;
}

void Rooms::adopt(Room room) {
    if (has(room.code)) {
        return;
    }
    last_created_ = std::max(last_created_, room.created);
    LiveRoom& live = install(std::make_shared<const Room>(std::move(room)));
    live.clock_starts += context_.settings.periods.restart_grace;
    set_alarm(live);
}

}  // namespace marienbad::core
