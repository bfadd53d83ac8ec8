#include "server/net/fan_out.hpp"

#include <algorithm>
#include <utility>

namespace marienbad::net {
namespace {

constexpr std::size_t served_at_once = 4;
/// A source's rounds are this far apart for each connection in them. What it says meanwhile goes out as a batch.
constexpr std::chrono::microseconds rest_for_each{30};
constexpr std::chrono::milliseconds congestion_retry{100};
/// A connection for which so many messages wait is behind.
constexpr std::size_t behind_at = 8;
/// So many go to its outbox whatever happens, which has a bound of its own.
constexpr std::size_t most_waiting = 256;

}  // namespace

void FanOut::add(std::span<const ConnectionId> audience, std::string_view message, Topic topic, Instant now) {
    const auto broadcast = std::make_shared<const Broadcast>(Broadcast{std::string(message), topic});
    const auto is_replaced = [&](const auto& older) { return older->topic == topic; };
    Round round;
    for (const ConnectionId connection : audience) {
        auto& messages = waiting_[connection];
        if (messages.empty()) {
            round.push_back(connection);
        } else if (topic.whole_of != 0 && messages.size() >= behind_at) {
            const auto kept = std::remove_if(messages.begin(), messages.end(), is_replaced);
            skipped_ += static_cast<std::uint64_t>(messages.end() - kept);
            messages.erase(kept, messages.end());
        }
        messages.push_back(broadcast);
        if (messages.size() == most_waiting) {
            catch_up(connection);
        }
    }
    if (!round.empty()) {
        Instant& next = next_round_[topic.source];
        const Instant due = std::max(now, next);
        next = std::max(next, now + rest_for_each * static_cast<int>(round.size()));
        rounds_.emplace(due, std::move(round));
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

void FanOut::serve(Instant now) {
    if (now < next_due()) {
        return;
    }
    auto turn = rounds_.extract(rounds_.begin());
    Round& round = turn.mapped();
    Round congested;
    for (std::size_t count = 0; count < served_at_once && !round.empty(); ++count, round.pop_back()) {
        if (!sockets_.is_congested(round.back())) {
            catch_up(round.back());
        } else if (waiting_.contains(round.back())) {
            congested.push_back(round.back());
        }
    }
    if (!congested.empty()) {
        rounds_.emplace(now + congestion_retry, std::move(congested));
    }
    if (round.empty()) {
        std::erase_if(next_round_, [&](const auto& entry) { return entry.second <= now; });
    } else {
        turn.key() = now;
        rounds_.insert(std::move(turn));
    }
}

}  // namespace marienbad::net
