#include "server/model/waiting_list_times.hpp"

#include <algorithm>

namespace marienbad::model {

void WaitingListTimes::update(std::span<const PlayerId> waiting_list, const Presence& presence, Instant now) {
    const auto head = waiting_list.empty() ? std::nullopt : std::optional{waiting_list.front()};
    formed_ = head_ ? formed_ : now;
    head_since_ = std::exchange(head_, head) == head ? head_since_ : now;
    std::erase_if(gone_, [&](const auto& each) {
        return presence.connections_of(each.first) > 0 || std::ranges::count(waiting_list, each.first) == 0;
    });
    for (const PlayerId player : waiting_list) {
        if (presence.connections_of(player) == 0 &&
            std::ranges::count(gone_, player, &std::pair<PlayerId, Instant>::first) == 0) {
            gone_.emplace_back(player, now);
        }
    }
}

}  // namespace marienbad::model
