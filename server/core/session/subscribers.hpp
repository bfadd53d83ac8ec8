#pragma once

#include <functional>
#include <span>
#include <vector>

#include "server/core/ports/clients.hpp"
#include "server/core/ports/service.hpp"
#include "server/model/containers.hpp"

namespace marienbad::core {

/// For each topic, the connections that get its events, in order. Turns one event into one broadcast.
class Subscribers {
public:
    struct Member : Subscription {
        bool muted = false;
        std::int64_t version = 0;  ///< Of the last state that it was sent.
        Instant next_probe{};      ///< When a player's line is next to be measured.
    };

    explicit Subscribers(Clients& clients) : clients_(clients) {}

    void add(Topic topic, const Subscription& subscription);
    void remove(Topic topic, ConnectionId connection);
    void shrink() { shrink_if_sparse(topics_); }
    /// Sends the event to those it is for. If it ends their subscription, they are removed and returned.
    /// `hears` says whether a connection wants anything from the event's speaker.
    std::vector<ConnectionId> deliver(const Event& event, const std::function<bool(ConnectionId)>& hears);

    [[nodiscard]] Member* find(Topic topic, ConnectionId connection);
    [[nodiscard]] const Member* find(Topic topic, ConnectionId connection) const;
    [[nodiscard]] std::span<const Member> members(Topic topic) const;
    [[nodiscard]] std::span<Member> members(Topic topic);
    /// The members that the event may be for.
    [[nodiscard]] std::span<Member> candidates(const Event& event);
    [[nodiscard]] const HashMap<Topic, std::vector<Member>>& all() const { return topics_; }

private:
    Clients& clients_;
    HashMap<Topic, std::vector<Member>> topics_;
    std::vector<ConnectionId> players_;  ///< This and the next are scratch space.
    std::vector<ConnectionId> spectators_;
};

}  // namespace marienbad::core
