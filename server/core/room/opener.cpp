#include "server/core/room/opener.hpp"

#include <algorithm>
#include <utility>

#include "server/store/daily.hpp"
#include "server/store/rooms.hpp"

namespace marienbad::core {

Task<Opener::Stored> Opener::store(Room room) {
    room.created = last_created_ = std::max(context_.now.wall, last_created_ + WallTime::duration{1});
    room.format->set_due(room, nullptr, context_.now.wall);
    require(!room.fault(), room.fault().value_or(""));
    // Finished games are looked up by their room's code, so a code must not be in use in the history either.
    for (int tries = 0; tries < 2; ++tries) {
        room.code = RoomCode::from_random(context_.secrets.bits());
        if (const bool taken = co_await context_.reads.read(store::is_code_taken, room.code); !taken) {
            const auto opened = std::make_shared<const Room>(std::move(room));
            Records records{record::RoomOpened{opened}};
            if (is<Daily>(opened->format)) {
                records.push_back(store::deferred(store::begin_daily_try, *opened));
            }
            co_await context_.journal.commit(records);
            co_return opened;
        }
    }
    throw Unavailable{};
}

Task<> Opener::place(Stored room) {
    if (context_.peers != nullptr && context_.peers->should_place_elsewhere()) {
        const Records records{record::RoomReleased{room->code}};
        if (const auto released = co_await attempt(context_.journal.commit(records))) {
            context_.peers->room_released();
            co_return;
        }
    }
    rooms_.install(room);
}

Task<> Opener::discard(Stored room) {
    const Records records{record::RoomClosed{room->code}};
    if (const auto closed = co_await attempt(context_.journal.commit(records)); !closed) {
        rooms_.install(room);  // Its game is aborted in due course, like any game that nobody comes to.
    } else {
        rooms_.inbox_updates().after_closing(*room);  // An inbox that was read meanwhile may have the room.
    }
}

}  // namespace marienbad::core
