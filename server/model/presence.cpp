#include "server/model/presence.hpp"

#include <algorithm>

namespace marienbad::model {

void Presence::enter(const Subscription& subscription) {
    const auto& [connection, player, options] = subscription;
    const bool present = options.attention == Attention::present;
    leave(connection);
    connections_.emplace(connection, Entry{player, options.attention, options.ip_hash});
    ++ip_addresses_[options.ip_hash];
    Counts& counts = people_[player];
    ++counts.all;
    counts.ip_hash = options.ip_hash;
    counts.awake += options.attention != Attention::silent ? 1 : 0;
    counts.lag = present ? options.lag : Millis{counts.lag};
    if (present && ++counts.present == 1) {
        ++people_present_;
    }
}

std::optional<PlayerId> Presence::leave(ConnectionId connection) {
    const auto found = connections_.find(connection);
    if (found == connections_.end()) {
        return std::nullopt;
    }
    const Entry entry = found->second;
    connections_.erase(found);
    if (--ip_addresses_.at(entry.ip_hash) == 0) {
        ip_addresses_.erase(entry.ip_hash);
    }
    Counts& counts = people_.at(entry.player);
    counts.awake -= entry.attention != Attention::silent ? 1 : 0;
    if (entry.attention == Attention::present && --counts.present == 0) {
        --people_present_;
    }
    if (--counts.all == 0) {
        people_.erase(entry.player);
    }
    return entry.player;
}

Presence::Counts Presence::counts_of(PlayerId player) const {
    const auto found = people_.find(player);
    return found == people_.end() ? Counts{} : found->second;
}

std::vector<ConnectionId> Presence::list_connections_of(PlayerId player) const {
    std::vector<ConnectionId> found;
    for (const auto& [connection, entry] : connections_) {
        if (entry.player == player) {
            found.push_back(connection);
        }
    }
    return found;
}

std::vector<PlayerId> Presence::list_present(PlayerId after, std::size_t most) const {
    std::vector<PlayerId> found;
    for (auto each = people_.upper_bound(after); each != people_.end() && found.size() < most; ++each) {
        if (is_anonymous(each->first)) {
            break;
        }
        if (each->second.present > 0) {
            found.push_back(each->first);
        }
    }
    return found;
}

}  // namespace marienbad::model
