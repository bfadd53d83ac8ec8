#pragma once

#include <memory>
#include <set>
#include <vector>

#include "server/core/room/open_rooms.hpp"

namespace marienbad::core {

/// Makes sure that the server starts no game for a person who is in a timed one. The queue, the tournaments and the
/// tables each take a hold on their players first, and keep it until the new game is stored.
class Availability {
public:
    /// Nobody else gets a hold on these players until the last copy of this is destroyed.
    using Hold = std::shared_ptr<const std::set<PlayerId>>;

    Availability(Context& context, const OpenRooms& rooms) : context_(context), rooms_(rooms) {}

    /// Holds those of `players` who are not in a timed game, and are not about to be put into another game.
    Task<Hold> hold(std::vector<PlayerId> players);

    [[nodiscard]] std::size_t entry_count() const { return held_->size(); }

private:
    Context& context_;
    const OpenRooms& rooms_;
    /// Shared with each Hold, which may outlive this object inside a suspended coroutine.
    std::shared_ptr<std::set<PlayerId>> held_ = std::make_shared<std::set<PlayerId>>();
};

}  // namespace marienbad::core
