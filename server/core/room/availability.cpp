#include "server/core/room/availability.hpp"

#include <algorithm>

#include "server/store/rooms.hpp"

namespace marienbad::core {
namespace {

std::set<PlayerId> busy_in_store(Database& database, const std::set<PlayerId>& players) {
    constexpr std::size_t most_rooms = 1000;
    std::set<PlayerId> busy;
    for (const PlayerId player : players) {
        if (std::ranges::any_of(store::rooms_seating(database, player, most_rooms),
                                [&](const Room& room) { return room.keeps_busy(player); })) {
            busy.insert(player);
        }
    }
    return busy;
}

}  // namespace

Task<Availability::Hold> Availability::hold(std::vector<PlayerId> players) {
    const auto release = [held = held_](const std::set<PlayerId>* own) {
        std::ranges::for_each(*own, [&](PlayerId player) { held->erase(player); });
        delete own;
    };
    const std::shared_ptr<std::set<PlayerId>> free(new std::set<PlayerId>, release);
    for (const PlayerId player : players) {
        if (held_->insert(player).second) {
            free->insert(player);
        }
    }

    // Only the store knows the games on other nodes. This node's own rooms are checked last, because they are newer.
    std::set<PlayerId> busy;
    if (context_.peers != nullptr && !free->empty()) {
        busy = co_await context_.reads.read(busy_in_store, *free);
    }
    std::erase_if(*free, [&](PlayerId player) {
        const auto keeps_busy = [&](const LiveRoom* live) { return live->room->keeps_busy(player); };
        const bool is_busy =
            busy.contains(player) || std::ranges::any_of(rooms_.directory().rooms_of(player), keeps_busy);
        return is_busy && held_->erase(player) > 0;
    });
    co_return free;
}

}  // namespace marienbad::core
