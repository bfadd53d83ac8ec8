#pragma once

#include "server/core/lobby/house_tables.hpp"
#include "server/core/lobby/lobby_feed.hpp"
#include "server/core/lobby/matchmaker.hpp"
#include "server/core/room/changes.hpp"
#include "server/core/tournament/tournaments.hpp"

namespace marienbad::core {

/// The half of the core that knows games: it passes each call and subscription to the owner of its topic.
class Owners final : public Service {
public:
    Owners(Context& context, const Identities& identities)
        : context_(context),
          rooms_(context, identities),
          opener_(context, rooms_),
          chats_(context, rooms_, identities),
          changes_(context, rooms_, opener_, chats_),
          matchmaker_(context, rooms_, opener_),
          lobby_feed_(context),
          house_tables_(context, rooms_),
          tournaments_({context, rooms_, opener_, identities}) {}

    void call(Call call) override;
    void subscribe(Topic to, const Subscription& subscription) override;
    void unsubscribe(Topic from, ConnectionId connection) override;
    void repeat(Topic topic);
    void excuse(Topic topic, PlayerId player);
    void update(const Credentials& credentials);
    void clear();

    void set_outage(bool outage) { changes_.set_outage(outage); }
    void advance();
    [[nodiscard]] Instant next_deadline() const {
        return std::min({rooms_.next_deadline(), matchmaker_.next_deadline(), lobby_feed_.next_deadline(),
                         house_tables_.next_deadline(), tournaments_.next_deadline()});
    }
    [[nodiscard]] std::size_t entry_count() const {
        return rooms_.entry_count() + chats_.entry_count() + matchmaker_.entry_count() + lobby_feed_.entry_count() +
               tournaments_.entry_count();
    }
    [[nodiscard]] bool is_ready() const { return house_tables_.is_ready(); }
    [[nodiscard]] OpenRooms& rooms() { return rooms_; }
    [[nodiscard]] const OpenRooms& rooms() const { return rooms_; }

private:
    [[nodiscard]] LiveRoom* room_at(Topic topic) const;

    Context& context_;
    OpenRooms rooms_;
    Opener opener_;
    Chats chats_;
    Changes changes_;
    Matchmaker matchmaker_;
    LobbyFeed lobby_feed_;
    HouseTables house_tables_;
    Tournaments tournaments_;
};

}  // namespace marienbad::core
