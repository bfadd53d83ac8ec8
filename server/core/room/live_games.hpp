#pragma once

#include <list>

#include "server/core/room/shared_ranking.hpp"

namespace marienbad::core {

/// This node's public games in progress, indexed so that finding some for the tv costs the same however many there are.
class LiveGames {
public:
    void update(const LiveRoom& live);
    void note_move(const Room& room);
    void remove(const Room& room);

    /// The most watched games and those with the latest moves, leaving out any that has stood still for long. Each
    /// row's `cursor` is its rank, the highest being the best. See `liveliness`.
    [[nodiscard]] std::vector<protocol::RoomSummary> worth_watching(Instant now) const;
    /// Sorts such rows, the best first, and drops repeats.
    static void arrange(std::vector<protocol::RoomSummary>& rows);
    /// Higher for a game with a recent move than for a slow one, and lowest if one of its players has gone.
    [[nodiscard]] static char liveliness(const protocol::RoomSummary& row) { return row.cursor.at(0); }

    [[nodiscard]] std::size_t entries() const { return entries_.size(); }

private:
    using ByLastMove = std::list<const LiveRoom*>;
    struct Entry {
        std::string appeal;
        ByLastMove::iterator place;
    };

    HashMap<RoomCode, Entry> entries_;
    SharedRanking by_appeal_;
    ByLastMove by_last_move_;  ///< The latest first.
};

}  // namespace marienbad::core
