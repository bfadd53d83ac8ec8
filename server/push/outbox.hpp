#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "server/push/message.hpp"

namespace marienbad::push {

struct Message {
    std::string endpoint;
    Recipient recipient;
    std::string topic;  ///< A message replaces an undelivered one with the same topic, here and at the push service.
    std::string payload;
    std::chrono::seconds lifetime{};
};

/// The messages that wait to be sent. Each endpoint has one request under way at most, and backs off by itself, so a
/// failing one delays no other. This class does no I/O and reads no clock.
class Outbox {
public:
    using Instant = std::chrono::steady_clock::time_point;

    static constexpr std::size_t most_messages = 10'000;
    static constexpr std::size_t most_for_one_endpoint = 20;
    static constexpr int most_failures = 6;

    /// Returns false if there is no room for the message.
    bool add(Message message, Instant now);
    /// The next message to send, if one is due. Report its outcome with one of the three functions below.
    [[nodiscard]] std::optional<Message> take(Instant now);
    void finish(const std::string& endpoint, Instant now);
    /// Waits twice as long after each failure, and at least `least_wait`. After too many it does `give_up`.
    void retry(Message message, Instant now, std::chrono::seconds least_wait);
    void give_up(const std::string& endpoint);

    [[nodiscard]] Instant next_due() const { return due_.empty() ? Instant::max() : due_.begin()->first; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    struct Queue {
        std::deque<Message> messages;
        int failures = 0;
    };

    std::map<std::string, Queue> queues_;
    std::set<std::pair<Instant, std::string>> due_;  ///< The endpoints that have no request under way.
    std::size_t size_ = 0;
};

}  // namespace marienbad::push
