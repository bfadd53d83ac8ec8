#pragma once

#include <vector>

#include "server/core/ports/service.hpp"
#include "server/model/room.hpp"

namespace marienbad::core {

/// All that a cluster may ask of the core besides carrying its calls and events: to follow topics as they change
/// hands, and to repair what was lost on the way.
class Recovery {
public:
    virtual ~Recovery() = default;

    // Of the owners.

    [[nodiscard]] virtual bool owns(RoomCode room) const = 0;
    /// Takes charge of a room from the store. Nobody is charged for the time that it was away.
    virtual void adopt(Room room) = 0;
    /// Drops every topic from memory, and none from the store. No commit may be under way.
    virtual void forget_all() = 0;
    /// During an outage no clock runs, and no deadline comes nearer.
    virtual void set_outage(bool outage) = 0;
    /// Tells a topic's subscribers again how it stands.
    virtual void repeat(Topic topic) = 0;
    /// The same for every player's topic: reads again who has changed, and says again which games have begun.
    virtual void repeat_players() = 0;
    virtual void refresh(PlayerId player) = 0;
    /// Gives the tournament's open rooms on this node its new title and visibility.
    virtual void relabel(const TournamentLabel& label) = 0;
    /// The player cannot reach the topic through a fault of ours, so their clock there stands until they do.
    virtual void excuse(Topic topic, PlayerId player) = 0;

    // Of the sessions.

    [[nodiscard]] virtual std::vector<Topic> subscribed_topics() = 0;
    [[nodiscard]] virtual bool has_subscribers(Topic topic) = 0;
    [[nodiscard]] virtual std::vector<Subscription> subscriptions(Topic topic) = 0;
    [[nodiscard]] virtual std::optional<SubscriptionOptions> options(Topic topic, ConnectionId connection) = 0;
    /// Closes every connection, so that it finds a node that can serve it.
    virtual void send_everyone_elsewhere() = 0;
};

}  // namespace marienbad::core
