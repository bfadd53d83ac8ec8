#pragma once

#include "server/core/lobby/house_tables.hpp"
#include "server/core/lobby/lobby_feed.hpp"
#include "server/core/lobby/matchmaker.hpp"
#include "server/core/room/room_owner.hpp"
#include "server/core/session/sessions.hpp"
#include "server/core/tournament/tournaments.hpp"

namespace marienbad::core {

/// The whole core. It does no I/O and reads no clock. The server, or a test, drives it with this loop:
///
///  1. set `context.now`;
///  2. tell it what happened: `sessions().receive(...)`, `end_commit(...)`, a read's result;
///  3. call `advance()`;
///  4. if the journal wants a commit, carry it to the store;
///  5. if the sessions have background work, do some; otherwise sleep until `next_deadline()` at the latest.
class Hub final : public Service, public Survey {
public:
    /// Sets the context's `service`, `listener`, `survey` and `inboxes`. In a cluster, cluster::Node then replaces
    /// them.
    Hub(Context& context, Clients& clients);

    void end_commit(bool stored);
    /// Reports that the process was frozen for this long, so that the time is not taken from any player's clock.
    void discount(Instant::duration frozen);
    void advance();
    [[nodiscard]] Instant next_deadline() const;
    [[nodiscard]] bool healthy() const { return context_.journal.healthy() && !outage_; }
    /// Whether start-up is complete, which includes the first attempt to open the house tables.
    [[nodiscard]] bool is_ready() const { return house_tables_.is_ready(); }
    /// The total size of all containers. Tests and the metrics use it to show that nothing leaks.
    [[nodiscard]] std::size_t entry_count() const;

    [[nodiscard]] Instant now() const { return context_.now.instant; }
    [[nodiscard]] Sessions& sessions() { return sessions_; }
    [[nodiscard]] Moderation& moderation() { return moderation_; }
    [[nodiscard]] const OpenRooms& rooms() const { return room_owner_.rooms; }

    void call(Call call) override;
    void subscribe(Topic to, const Subscription& subscription) override { owner_of(to).subscribe(to, subscription); }
    void unsubscribe(Topic from, ConnectionId connection) override { owner_of(from).unsubscribe(from, connection); }
    Task<protocol::Message> survey(const protocol::Request& question) override;
    [[nodiscard]] std::string_view cached_answer(const protocol::Request& question) const override;

    /// Takes ownership of a room from the store. The time that it had no owner is not taken from any player's clock.
    void adopt(Room room) { room_owner_.rooms.adopt(std::move(room)); }

    // The rest is for a cluster, to follow topics as they move between nodes and to recover from lost messages.

    /// Drops every room, tournament and queue entry from memory. No commit may be under way.
    void forget_all();
    /// During an outage the players' clocks and the rooms' deadlines are paused.
    void set_outage(bool outage);
    void repeat(Topic topic) { owner_of(topic).repeat(topic); }
    /// Recovers from lost messages: reloads inboxes and recently changed players, and repeats the notices of unseen
    /// games.
    void repeat_players();
    void refresh(PlayerId player) { identities_.refresh(player); }
    void obey(const TournamentOrders& orders) { room_owner_.rooms.obey(orders); }
    /// Stops the player's clock in a room for a while, because a fault of the cluster has cut them off from it.
    void excuse(Topic topic, PlayerId player);
    /// Closes every connection, so that its client finds a node that can serve it.
    void send_everyone_elsewhere();
    [[nodiscard]] Connections& connections() { return sessions_.connections(); }

private:
    [[nodiscard]] Owner& owner_of(Topic topic);

    Context& context_;
    Identities identities_;
    Moderation moderation_{context_, identities_};
    Sessions sessions_;
    RoomOwner room_owner_{context_, identities_};
    Matchmaker matchmaker_{context_, room_owner_.rooms, room_owner_.opener, room_owner_.availability};
    LobbyFeed lobby_feed_{context_};
    Tournaments tournaments_{context_, room_owner_, identities_};
    std::array<Owner*, 4> owners_{&room_owner_, &matchmaker_, &lobby_feed_, &tournaments_};
    HouseTables house_tables_{context_, room_owner_.rooms};
    bool outage_ = false;
};

}  // namespace marienbad::core
