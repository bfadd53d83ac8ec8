#pragma once

#include "server/core/lobby/house.hpp"
#include "server/core/lobby/matchmaker.hpp"
#include "server/core/lobby/showcase.hpp"
#include "server/core/room/changes.hpp"
#include "server/core/tournament/tournaments.hpp"

namespace marienbad::core {

/// The half of the core that knows games: it passes each call and subscription to the owner of its address.
class Owners final : public Service {
public:
    Owners(Context& context, const Identities& identities)
        : context_(context),
          rooms_(context, identities),
          opener_(context, rooms_),
          chats_(context, rooms_, identities),
          changes_(context, rooms_, opener_, chats_),
          matchmaker_(context, rooms_, opener_),
          showcase_(context),
          house_(context, rooms_),
          tournaments_({context, rooms_, opener_, identities}) {}

    void call(Call call) override;
    void subscribe(Address to, const Subscription& subscription) override;
    void unsubscribe(Address from, ConnectionId connection) override;
    void repeat(Address address);
    void excuse(Address address, PlayerId player);
    void update(const Credentials& credentials);
    void clear();

    void set_outage(bool outage) { changes_.set_outage(outage); }
    void advance();
    [[nodiscard]] Instant next_deadline() const {
        return std::min({rooms_.next_deadline(), matchmaker_.next_deadline(), showcase_.next_deadline(),
                         house_.next_deadline(), tournaments_.next_deadline()});
    }
    [[nodiscard]] std::size_t footprint() const {
        return rooms_.footprint() + chats_.footprint() + matchmaker_.footprint() + showcase_.footprint() +
               tournaments_.footprint();
    }
    [[nodiscard]] bool is_ready() const { return house_.is_ready(); }
    [[nodiscard]] OpenRooms& rooms() { return rooms_; }
    [[nodiscard]] const OpenRooms& rooms() const { return rooms_; }

private:
    [[nodiscard]] LiveRoom* room_at(Address address) const;

    Context& context_;
    OpenRooms rooms_;
    Opener opener_;
    Chats chats_;
    Changes changes_;
    Matchmaker matchmaker_;
    Showcase showcase_;
    House house_;
    Tournaments tournaments_;
};

}  // namespace marienbad::core
