#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "server/model/basics.hpp"
#include "server/model/containers.hpp"

namespace marienbad::model {

/// Whether a connection's player is looking at the room. Nodes exchange these numbers, so do not change them.
enum class Attention : std::uint8_t {
    present = 0,
    away = 1,    ///< The connection receives the events, but its player is looking at something else.
    silent = 2,  ///< The connection has shown no sign of life since its game began, or since a roll call.
};

/// The details of a subscription. They are sent again if the topic's owner loses the subscription.
struct SubscriptionOptions {
    Attention attention = Attention::present;
    bool rated = false;  ///< For the queue: whether the player wants a rated match.
    bool plays = false;  ///< For a tournament: whether to take this connection to its player's games.
    Millis lag{};        ///< The connection's round-trip time, as the server has measured it.
    std::uint32_t ip_hash = 0;
};

struct Subscription {
    ConnectionId connection{};
    PlayerId player{};
    SubscriptionOptions options;
};

/// Which connections are in one room, whose they are, and whether each is present or only gets its events.
class Presence {
public:
    void enter(const Subscription& subscription);
    /// Returns the connection's player, or nullopt if the connection was not in the room.
    std::optional<PlayerId> leave(ConnectionId connection);

    [[nodiscard]] bool has(ConnectionId connection) const { return connections_.contains(connection); }
    [[nodiscard]] bool empty() const { return connections_.empty(); }
    [[nodiscard]] bool is_present(PlayerId player) const { return counts_of(player).present > 0; }
    /// Whether the player has a connection that is awake, even if they are looking at something else.
    [[nodiscard]] bool is_awake(PlayerId player) const { return counts_of(player).awake > 0; }
    [[nodiscard]] std::size_t connections_of(PlayerId player) const { return counts_of(player).all; }
    [[nodiscard]] std::vector<ConnectionId> list_connections_of(PlayerId player) const;
    /// The round-trip time that was last reported for one of the player's connections.
    [[nodiscard]] Millis lag_of(PlayerId player) const { return counts_of(player).lag; }
    [[nodiscard]] std::uint32_t ip_hash_of(ConnectionId connection) const {
        return connections_.at(connection).ip_hash;
    }
    /// For the last of the player's connections to enter. Zero if they have none here.
    [[nodiscard]] std::uint32_t ip_hash_of(PlayerId player) const { return counts_of(player).ip_hash; }
    /// One page of the players who are present, in order of id. Anonymous spectators are left out.
    [[nodiscard]] std::vector<PlayerId> list_present(PlayerId after, std::size_t most) const;
    [[nodiscard]] std::size_t people_present() const { return people_present_; }
    [[nodiscard]] std::size_t connections() const { return connections_.size(); }
    [[nodiscard]] std::size_t ip_addresses() const { return ip_addresses_.size(); }

private:
    struct Entry {
        PlayerId player{};
        Attention attention = Attention::present;
        std::uint32_t ip_hash = 0;
    };
    struct Counts {
        std::uint32_t all = 0;
        std::uint32_t present = 0;
        std::uint32_t awake = 0;
        std::chrono::duration<std::int32_t, std::milli> lag{};  ///< Narrow, because every room holds three of these.
        std::uint32_t ip_hash = 0;
    };

    [[nodiscard]] Counts counts_of(PlayerId player) const;

    SmallMap<ConnectionId, Entry, 3> connections_;
    SmallMap<PlayerId, Counts, 3> people_;
    SmallMap<std::uint32_t, std::uint32_t, 3> ip_addresses_;  ///< The connections from each, by its hash.
    std::size_t people_present_ = 0;
};

}  // namespace marienbad::model
