#pragma once

#include <map>
#include <set>

#include "server/core/room/availability.hpp"

namespace marienbad::core {

/// Offers a table's free seat to the people on its waiting list, one at a time. Whoever is asleep or in a timed game is
/// passed over, and keeps their place.
class SeatOffers {
public:
    SeatOffers(Context& context, OpenRooms& rooms, Availability& availability);

    void advance();
    void clear();
    [[nodiscard]] Instant next_deadline() const { return due_.empty() ? never : due_.begin()->first; }
    [[nodiscard]] std::size_t entry_count() const { return offers_.size() + due_.size(); }

private:
    struct Offer {
        Availability::Hold hold;
        Instant due = never;  ///< When to try the next player. `never` while `offer_next` is running.
    };

    void on_changed(const LiveRoom& table);
    void schedule(RoomCode table, Instant when);
    /// Null unless the table still has a free seat and a waiting list.
    [[nodiscard]] LiveRoom* find_waiting(RoomCode table) const;
    Task<> offer_next(RoomCode code);

    Context& context_;
    OpenRooms& rooms_;
    Availability& availability_;
    std::map<RoomCode, Offer> offers_;
    std::set<std::pair<Instant, RoomCode>> due_;
    Tasks tasks_;
};

}  // namespace marienbad::core
