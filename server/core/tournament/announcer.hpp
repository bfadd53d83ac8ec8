#pragma once

#include "server/core/ports/context.hpp"
#include "server/core/tournament/followers.hpp"
#include "server/core/tournament/scoreboard.hpp"

namespace marienbad::core {

/// Tells a tournament's entrants and other followers what has been stored.
class Announcer {
public:
    Announcer(Context& context, RoomCode code, const Scoreboard& scoreboard, const Followers& followers)
        : context_(context), code_(code), scoreboard_(scoreboard), followers_(followers) {}

    /// With `calls_roll`, the entrants whose connections are quiet count as away until they answer a ping.
    void push(protocol::Standings standings, bool calls_roll) const;
    /// Invites the player's connections into the room of their current pairing, if they have one.
    void invite(PlayerId player) const;
    void invite(PlayerId player, ConnectionId connection) const;
    void tell_of_removal(PlayerId player, protocol::Standings standings) const;
    void update_inboxes(const TournamentChange& change, bool for_all_entrants) const;
    /// Sends a push notification, unless the entrant is there and will be taken to their game anyway.
    void notify(const Scoreboard::Row& entrant, const protocol::Occasion& occasion, const std::string& title) const;

private:
    Context& context_;
    RoomCode code_;
    const Scoreboard& scoreboard_;
    const Followers& followers_;
};

}  // namespace marienbad::core
