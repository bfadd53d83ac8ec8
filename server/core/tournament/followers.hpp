#pragma once

#include <map>
#include <set>
#include <vector>

#include "server/model/presence.hpp"

namespace marienbad::core {

/// The connections that follow one tournament, and so which of its entrants are there.
class Followers {
public:
    /// Adds a subscription or changes its options.
    void add(const Subscription& subscription);
    /// Returns the connection's player, if it was following.
    std::optional<PlayerId> remove(ConnectionId connection);
    /// A client may stop following and still play, by way of its `started` notices. So an entrant who has chosen not to
    /// follow is taken to be there, until they follow again or miss a game.
    void set_assumed_present(PlayerId player, bool assumed);

    [[nodiscard]] const Subscription* find(ConnectionId connection) const;
    /// Whether the player follows on a connection that is awake, or is assumed to be there.
    [[nodiscard]] bool is_present(PlayerId player) const;
    /// The hash of an IP address that the player follows from, or 0.
    [[nodiscard]] std::uint32_t ip_hash_of(PlayerId player) const;
    /// The player's connections that have asked to be taken to their games.
    [[nodiscard]] std::vector<ConnectionId> playing_connections(PlayerId player) const;
    [[nodiscard]] bool empty() const { return subscriptions_.empty(); }
    [[nodiscard]] std::size_t size() const { return subscriptions_.size(); }

private:
    [[nodiscard]] std::vector<const Subscription*> subscriptions_of(PlayerId player) const;

    std::map<ConnectionId, Subscription> subscriptions_;
    std::set<std::pair<PlayerId, ConnectionId>> by_player_;
    std::set<PlayerId> assumed_present_;
};

}  // namespace marienbad::core
