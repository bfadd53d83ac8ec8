#pragma once

#include <unordered_set>
#include <vector>

#include "server/core/room/rooms.hpp"

namespace marienbad::core {

/// Pairs players who wait for the same kind of game, first come first served.
class Matchmaker {
public:
    Matchmaker(Context& context, Rooms& rooms, GameListener& listener)
        : context_(context), rooms_(rooms), listener_(listener) {}

    struct Seeker {
        ConnectionId connection{};
        Player player;
        bool rated = false;
    };

    /// If `asked` is set this serves a `queue` request and answers it. Otherwise it restores a place in the queue.
    void seek(Seeker seeker, bool asked);
    void withdraw(ConnectionId connection);
    [[nodiscard]] std::size_t footprint() const { return waiting_.size() + being_paired_.size(); }

private:
    void pair(Seeker earlier, Seeker later, bool asked);

    Context& context_;
    Rooms& rooms_;
    GameListener& listener_;
    std::vector<Seeker> waiting_;  ///< Short: two different players of one kind are paired at once.
    std::unordered_set<ConnectionId> being_paired_;
};

}  // namespace marienbad::core
