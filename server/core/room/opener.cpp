#include "server/core/room/opener.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "server/store/players.hpp"
#include "server/store/rooms.hpp"

namespace marienbad::core {
namespace {

/// So many challenges to one player may be open, or have lately come to nothing.
constexpr int most_unmet_challenges = 5;
constexpr std::chrono::minutes unmet_challenges_kept{15};

std::optional<protocol::Error> check_challenge(PlayerId from, PlayerId to, WallTime now, Database& database) {
    const store::Credentials target = store::credentials(database, to);
    if (target.player.deleted) {
        return refusal("no_such_opponent");
    }
    if (target.blocked.contains(from)) {
        return refusal("challenges_blocked");
    }
    if (store::unmet_challenges(database, from, to, now - unmet_challenges_kept) >= most_unmet_challenges) {
        return refusal("too_many_challenges");
    }
    return std::nullopt;
}

}  // namespace

void Opener::vet(const Room& room, std::function<void(std::optional<protocol::Error>)> done) {
    if (!room.invited) {
        return done(std::nullopt);
    }
    context_.reads.read([from = room.host.value(), to = *room.invited, now = context_.now.wall](
                            Database& database) { return check_challenge(from, to, now, database); },
                        [done = std::move(done)](const auto& found) { done(found.value_or(refusal("unavailable"))); });
}

void Opener::store(Room room, std::function<void(Stored)> done) {
    // A code names its games for good, so it must be new to history as well as to the open rooms.
    const std::array candidates{RoomCode::from_random(context_.secrets.bits()),
                                RoomCode::from_random(context_.secrets.bits())};
    const auto find_code = [candidates](Database& database) -> std::optional<RoomCode> {
        const auto* free =
            std::ranges::find_if_not(candidates, [&](RoomCode code) { return store::is_code_taken(database, code); });
        return free == candidates.end() ? std::nullopt : std::optional{*free};
    };
    room.created = last_created_ = std::max(context_.now.wall, last_created_ + WallTime::duration{1});
    room.format->set_due(room, nullptr, context_.now.wall);
    require(!room.fault(), room.fault().value_or(""));
    context_.reads.read(find_code, [this, room = std::move(room), done = std::move(done)](auto code) mutable {
        if (!code || !*code) {
            return done(nullptr);
        }
        room.code = **code;
        auto opened = std::make_shared<const Room>(std::move(room));
        context_.journal.write({record::RoomOpened{opened}},
                               [opened, done = std::move(done)](bool stored) { done(stored ? opened : nullptr); });
    });
}

void Opener::place(const Stored& room) {
    if (context_.peers == nullptr || !context_.peers->should_place_elsewhere()) {
        rooms_.install(room);
        return;
    }
    context_.journal.write({record::RoomReleased{room->code}}, [this, room](bool stored) {
        if (stored) {
            context_.peers->room_released();
        } else {
            rooms_.install(room);
        }
    });
}

void Opener::discard(const Stored& room) {
    context_.journal.write({record::RoomClosed{room->code}}, [this, room](bool stored) {
        if (!stored) {
            rooms_.install(room);  // Its game is aborted in due course, like any that nobody comes to.
        }
    });
}

}  // namespace marienbad::core
