#include "server/push/outbox.hpp"

#include <algorithm>

namespace marienbad::push {

bool Outbox::add(Message message, Instant now) {
    if (size_ >= most_messages) {
        return false;
    }
    const auto [entry, is_new] = queues_.try_emplace(message.endpoint);
    auto& messages = entry->second.messages;
    size_ -= std::erase_if(messages, [&](const Message& each) { return each.topic == message.topic; });
    if (messages.size() >= most_for_one_endpoint) {
        return false;
    }
    messages.push_back(std::move(message));
    ++size_;
    if (is_new) {
        due_.emplace(now, entry->first);
    }
    return true;
}

std::optional<Message> Outbox::take(Instant now) {
    if (next_due() > now) {
        return std::nullopt;
    }
    auto& messages = queues_.at(due_.extract(due_.begin()).value().second).messages;
    Message message = std::move(messages.front());
    messages.pop_front();
    --size_;
    return message;
}

void Outbox::finish(const std::string& endpoint, Instant now) {
    Queue& queue = queues_.at(endpoint);
    queue.failures = 0;
    if (queue.messages.empty()) {
        queues_.erase(endpoint);
    } else {
        due_.emplace(now, endpoint);
    }
}

void Outbox::retry(Message message, Instant now, std::chrono::seconds least_wait) {
    constexpr std::chrono::seconds longest_wait{600};
    Queue& queue = queues_.at(message.endpoint);
    if (++queue.failures == most_failures) {
        return give_up(message.endpoint);
    }
    due_.emplace(now + std::clamp(least_wait, std::chrono::seconds{1 << queue.failures}, longest_wait),
                 message.endpoint);
    if (std::ranges::count(queue.messages, message.topic, &Message::topic) == 0) {
        queue.messages.push_front(std::move(message));
        ++size_;
    }
}

void Outbox::give_up(const std::string& endpoint) {
    size_ -= queues_.extract(endpoint).mapped().messages.size();
}

}  // namespace marienbad::push
