#pragma once

#include "server/core/room/changes.hpp"
#include "server/core/room/seat_offers.hpp"
#include "server/core/room/table_records.hpp"

namespace marienbad::core {

/// The owner of every room on this node. It only passes each call on to one of its parts.
class RoomOwner final : public Owner {
public:
    RoomOwner(Context& context, const Identities& identities)
        : rooms(context, identities),
          opener(context, rooms),
          chats(context, rooms, identities),
          changes(context, rooms, opener, chats),
          availability(context, rooms),
          seat_offers(context, rooms, availability),
          table_records(context, rooms, changes) {}

    void call(Call call) override { changes.call(std::move(call)); }
    void subscribe(Topic to, const Subscription& subscription) override { rooms.restore(to.room(), subscription); }

    void unsubscribe(Topic from, ConnectionId connection) override {
        if (LiveRoom* live = rooms.find(from.room())) {
            rooms.leave(*live, connection);
        }
    }

    void repeat(Topic topic) override {
        if (const LiveRoom* live = rooms.find(topic.room())) {
            rooms.repeat(*live);
        }
    }

    void update(const Credentials& credentials) override {
        rooms.update(credentials);
        chats.rename(credentials.player);
    }

    void clear() override {
        rooms.clear();
        chats.clear();
        seat_offers.clear();
        table_records.clear();
    }

    void advance() override {
        changes.advance();
        seat_offers.advance();
        table_records.advance();
        rooms.publish_due();
    }

    [[nodiscard]] Instant next_deadline() const override {
        return std::min({rooms.next_deadline(), seat_offers.next_deadline(), table_records.next_deadline()});
    }
    [[nodiscard]] std::size_t entry_count() const override {
        return rooms.entry_count() + chats.entry_count() + availability.entry_count() + seat_offers.entry_count();
    }

    OpenRooms rooms;
    Opener opener;
    Chats chats;
    Changes changes;
    Availability availability;
    SeatOffers seat_offers;
    TableRecords table_records;
};

}  // namespace marienbad::core
