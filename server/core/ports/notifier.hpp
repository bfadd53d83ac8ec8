#pragma once

#include <deque>

#include "protocol/notification.hpp"
#include "protocol/requests/inbox.hpp"
#include "server/core/ports/read_queue.hpp"

namespace marienbad::core {

/// The interface through which the core reaches the browsers' push services.
class PushService {
public:
    virtual ~PushService() = default;

    [[nodiscard]] virtual std::string public_key() const = 0;
    /// The reason not to store a subscription, if there is one.
    [[nodiscard]] virtual std::optional<protocol::Error> check(const row::PushSubscription& subscription) const = 0;
    /// Returns at once. Delivery is not certain.
    virtual void send(const row::PushSubscription& to, const protocol::Notification& notification) = 0;
};

/// Sends a notification to each browser that a player has subscribed. Only the node that owns a room or a tournament
/// notifies about it, so nobody is told twice.
class Notifier {
public:
    explicit Notifier(ReadQueue& lookups) : lookups_(lookups) {}

    /// Does nothing if push is off, or if too many notifications are waiting.
    void notify(PlayerId player, protocol::Notification notification);
    [[nodiscard]] bool is_on() const { return service != nullptr; }
    [[nodiscard]] std::size_t entry_count() const { return waiting_.size(); }

    PushService* service = nullptr;

private:
    Task<> send_waiting();

    ReadQueue& lookups_;
    std::deque<std::pair<PlayerId, protocol::Notification>> waiting_;
    Tasks sending_;
};

}  // namespace marienbad::core
