#include "server/core/room/line_watch.hpp"

#include <algorithm>

namespace marienbad::core {

void LineWatch::update(std::span<const PlayerId> line, const Presence& presence, Instant now) {
    const auto head = line.empty() ? std::nullopt : std::optional{line.front()};
    formed_ = head_ ? formed_ : now;
    head_since_ = std::exchange(head_, head) == head ? head_since_ : now;
    std::erase_if(gone_, [&](const auto& each) {
        return presence.connections_of(each.first) > 0 || std::ranges::count(line, each.first) == 0;
    });
    for (const PlayerId player : line) {
        if (presence.connections_of(player) == 0 &&
            std::ranges::count(gone_, player, &std::pair<PlayerId, Instant>::first) == 0) {
            gone_.emplace_back(player, now);
        }
    }
}

}  // namespace marienbad::core
