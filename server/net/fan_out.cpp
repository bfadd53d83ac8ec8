#include "server/net/fan_out.hpp"

#include <algorithm>

namespace marienbad::net {

void FanOut::add(std::vector<ConnectionId> audience, std::string_view message) {
    // Every send searches each of them, so past this the oldest is finished at once.
    constexpr std::size_t most_waiting = 16;
    if (waiting_.size() == most_waiting) {
        serve(waiting_.front().audience.size() - waiting_.front().next);
    }
    if (!audience.empty()) {
        std::ranges::sort(audience);
        const std::size_t size = audience.size();
        waiting_.push_back({std::string(message), std::move(audience), std::vector<bool>(size)});
    }
}

void FanOut::catch_up(ConnectionId connection) {
    for (Broadcast& each : waiting_) {
        const auto found = std::ranges::lower_bound(each.audience, connection);
        const auto index = static_cast<std::size_t>(found - each.audience.begin());
        if (found != each.audience.end() && *found == connection && !each.served[index]) {
            each.served[index] = true;
            deliver_(connection, each.message);
        }
    }
}

void FanOut::serve(std::size_t most) {
    for (; most > 0 && !waiting_.empty(); --most) {
        Broadcast& oldest = waiting_.front();
        catch_up(oldest.audience[oldest.next++]);
        if (oldest.next == oldest.audience.size()) {
            waiting_.pop_front();
        }
    }
}

}  // namespace marienbad::net
