#include "server/core/tournament/followers.hpp"

#include <algorithm>

namespace marienbad::core {

void Followers::add(const Subscription& subscription) {
    subscriptions_[subscription.connection] = subscription;
    by_player_.emplace(subscription.player, subscription.connection);
    assumed_present_.erase(subscription.player);
}

std::optional<PlayerId> Followers::remove(ConnectionId connection) {
    const auto removed = subscriptions_.extract(connection);
    if (!removed) {
        return std::nullopt;
    }
    by_player_.erase({removed.mapped().player, connection});
    return removed.mapped().player;
}

void Followers::set_assumed_present(PlayerId player, bool assumed) {
    if (assumed && subscriptions_of(player).empty()) {
        assumed_present_.insert(player);
    } else {
        assumed_present_.erase(player);
    }
}

const Subscription* Followers::find(ConnectionId connection) const {
    const auto found = subscriptions_.find(connection);
    return found == subscriptions_.end() ? nullptr : &found->second;
}

bool Followers::is_present(PlayerId player) const {
    const auto is_awake = [](const Subscription* each) { return each->options.attention != Attention::silent; };
    return assumed_present_.contains(player) || std::ranges::any_of(subscriptions_of(player), is_awake);
}

std::uint32_t Followers::ip_hash_of(PlayerId player) const {
    const auto subscriptions = subscriptions_of(player);
    return subscriptions.empty() ? 0 : subscriptions.front()->options.ip_hash;
}

std::vector<ConnectionId> Followers::playing_connections(PlayerId player) const {
    std::vector<ConnectionId> connections;
    for (const Subscription* each : subscriptions_of(player)) {
        if (each->options.plays) {
            connections.push_back(each->connection);
        }
    }
    return connections;
}

std::vector<const Subscription*> Followers::subscriptions_of(PlayerId player) const {
    std::vector<const Subscription*> found;
    for (auto each = by_player_.lower_bound({player, {}}); each != by_player_.end() && each->first == player; ++each) {
        found.push_back(&subscriptions_.at(each->second));
    }
    return found;
}

}  // namespace marienbad::core
