#include "server/core/tournament/announcer.hpp"

namespace marienbad::core {

void Announcer::push(protocol::Standings standings, bool calls_roll) const {
    context_.listener->publish(
        {Topic::of_tournament(code_), Broadcast{.message = std::move(standings), .calls_roll = calls_roll}});
}

void Announcer::invite(PlayerId player) const {
    for (const ConnectionId connection : followers_.playing_connections(player)) {
        invite(player, connection);
    }
}

void Announcer::invite(PlayerId player, ConnectionId connection) const {
    if (const Scoreboard::Row* row = scoreboard_.find(player); row != nullptr && row->room && !row->removed) {
        context_.listener->publish({Topic::of_tournament(code_), Invite{*row->room}, {.connection = connection}});
    }
}

void Announcer::tell_of_removal(PlayerId player, protocol::Standings standings) const {
    standings.removed = true;
    context_.listener->publish({Topic::of_tournament(code_), Broadcast{std::move(standings)}, {.player = player}});
}

void Announcer::update_inboxes(const TournamentChange& change, bool for_all_entrants) const {
    for (const Entrant& entrant : change.entrants) {
        context_.inboxes->reload(entrant.player.id);
    }
    for (const Scoreboard::Row& row : for_all_entrants ? scoreboard_.rows() : std::span<const Scoreboard::Row>{}) {
        context_.inboxes->reload(row.player.id);
    }
}

void Announcer::notify(const Scoreboard::Row& entrant, const protocol::Occasion& occasion,
                       const std::string& title) const {
    if (!entrant.has_left() &&
        (entrant.away || entrant.withdrawn || followers_.playing_connections(entrant.player.id).empty())) {
        context_.notifier.notify(entrant.player.id, protocol::Notification::of(occasion, code_.str(), title));
    }
}

}  // namespace marienbad::core
