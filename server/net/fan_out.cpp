#include "server/net/fan_out.hpp"

#include <algorithm>
#include <utility>

namespace marienbad::net {
namespace {

constexpr std::size_t served_at_once = 4;
/// A source pauses this long for each connection in a batch, so that a busy room's messages are written together.
constexpr std::chrono::microseconds pause_per_connection{30};
constexpr std::chrono::milliseconds congestion_retry{100};
/// Once this many messages wait for a connection, a new snapshot replaces the older ones of its topic.
constexpr std::size_t long_queue = 8;
/// Once this many messages wait, they move to the connection's outbox even if it is congested. The outbox has a cap.
constexpr std::size_t max_queue = 256;
/// The same goes for a congested connection once its messages are this large, since only outboxes count against the
/// limits on unsent output.
constexpr std::size_t max_queue_bytes = std::size_t{32} * 1024;

}  // namespace

void FanOut::add(std::span<const ConnectionId> audience, std::string_view message, Topic topic, Instant now) {
    const auto broadcast = std::make_shared<const Broadcast>(Broadcast{std::string(message), topic});
    const auto is_replaced = [&](const auto& older) { return older->topic == topic; };
    Batch batch;
    for (const ConnectionId connection : audience) {
        auto& messages = waiting_[connection];
        if (messages.empty()) {
            batch.push_back(connection);
        } else if (topic.whole_of != 0 && messages.size() >= long_queue) {
            const auto kept = std::remove_if(messages.begin(), messages.end(), is_replaced);
            skipped_ += static_cast<std::uint64_t>(messages.end() - kept);
            messages.erase(kept, messages.end());
        }
        messages.push_back(broadcast);
        if (messages.size() == max_queue) {
            catch_up(connection);
        }
    }
    if (!batch.empty()) {
        Instant& next = next_batch_[topic.source];
        const Instant due = std::max(now, next);
        next = std::max(next, now + pause_per_connection * static_cast<int>(batch.size()));
        batches_.emplace(due, std::move(batch));
    }
}

void FanOut::catch_up(ConnectionId connection) {
    if (const auto found = waiting_.empty() ? waiting_.end() : waiting_.find(connection); found != waiting_.end()) {
        const auto messages = std::move(found->second);
        waiting_.erase(found);
        for (const auto& broadcast : messages) {
            sockets_.queue(connection, broadcast->message);
        }
    }
}

std::size_t FanOut::trim(ConnectionId connection) {
    const auto found = waiting_.find(connection);
    if (found == waiting_.end()) {
        return 0;
    }
    auto& messages = found->second;
    std::size_t bytes = 0;
    for (auto each = messages.begin(); each != messages.end();) {
        const Topic topic = (*each)->topic;
        const auto replaces_it = [&](const auto& newer) { return newer->topic == topic; };
        if (topic.whole_of != 0 && std::any_of(each + 1, messages.end(), replaces_it)) {
            each = messages.erase(each);
            ++skipped_;
        } else {
            bytes += (*each++)->message.size();
        }
    }
    return bytes;
}

void FanOut::serve(Instant now) {
    if (now < next_due()) {
        return;
    }
    auto node = batches_.extract(batches_.begin());
    Batch& batch = node.mapped();
    Batch congested;
    for (std::size_t count = 0; count < served_at_once && !batch.empty(); ++count, batch.pop_back()) {
        if (!sockets_.is_congested(batch.back()) || trim(batch.back()) > max_queue_bytes) {
            catch_up(batch.back());
        } else if (waiting_.contains(batch.back())) {
            congested.push_back(batch.back());
        }
    }
    if (!congested.empty()) {
        batches_.emplace(now + congestion_retry, std::move(congested));
    }
    if (batch.empty()) {
        std::erase_if(next_batch_, [&](const auto& entry) { return entry.second <= now; });
    } else {
        node.key() = now;
        batches_.insert(std::move(node));
    }
}

}  // namespace marienbad::net
