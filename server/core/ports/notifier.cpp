#include "server/core/ports/notifier.hpp"

#include <algorithm>

#include "server/store/push.hpp"

namespace marienbad::core {
namespace {

using Subscriptions = std::vector<row::PushSubscription>;

std::vector<Subscriptions> subscriptions_of_each(Database& database, const std::vector<PlayerId>& players) {
    std::vector<Subscriptions> found;
    found.reserve(players.size());
    for (const PlayerId player : players) {
        found.push_back(store::subscriptions_of(database, player));
    }
    return found;
}

}  // namespace

void Notifier::notify(PlayerId player, protocol::Notification notification) {
    constexpr std::size_t most_waiting = 10'000;
    if (is_on() && waiting_.size() < most_waiting) {
        waiting_.emplace_back(player, std::move(notification));
        if (sending_.idle()) {
            sending_.start(send_waiting());
        }
    }
}

/// If a read fails, its notifications are dropped. The inbox still has what they were about.
Task<> Notifier::send_waiting() {
    constexpr std::size_t at_once = 100;
    while (!waiting_.empty()) {
        std::vector<PlayerId> players(std::min(waiting_.size(), at_once));
        std::transform(waiting_.begin(), waiting_.begin() + std::ssize(players), players.begin(),
                       [](const auto& each) { return each.first; });
        const auto found = co_await attempt(lookups_.read(subscriptions_of_each, players));
        for (const Subscriptions& browsers : found.value_or(std::vector<Subscriptions>(players.size()))) {
            for (const row::PushSubscription& browser : browsers) {
                service->send(browser, waiting_.front().second);
            }
            waiting_.pop_front();
        }
    }
}

}  // namespace marienbad::core
