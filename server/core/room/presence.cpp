#include "server/core/room/presence.hpp"

namespace marienbad::core {

void Presence::enter(ConnectionId connection, PlayerId player) {
    if (connections_.emplace(connection, player).second) {
        ++people_[player];
    }
}

std::optional<PlayerId> Presence::leave(ConnectionId connection) {
    const auto entry = connections_.find(connection);
    if (entry == connections_.end()) {
        return std::nullopt;
    }
    const PlayerId player = entry->second;
    connections_.erase(entry);
    if (--people_[player] > 0) {
        return std::nullopt;
    }
    people_.erase(player);
    return player;
}

std::size_t Presence::connections_of(PlayerId player) const {
    const auto found = people_.find(player);
    return found == people_.end() ? 0 : found->second;
}

std::vector<ConnectionId> Presence::list_connections_of(PlayerId player) const {
    std::vector<ConnectionId> found;
    for (const auto& [connection, owner] : connections_) {
        if (owner == player) {
            found.push_back(connection);
        }
    }
    return found;
}

}  // namespace marienbad::core
