#pragma once

#include <functional>
#include <memory>

#include "server/core/room/open_rooms.hpp"

namespace marienbad::core {

/// Gives a new room its code, stores it, and chooses the node that owns it.
class Opener {
public:
    using Stored = std::shared_ptr<const Room>;

    Opener(Context& context, OpenRooms& rooms) : context_(context), rooms_(rooms) {}

    /// Stores the room under a new code. The caller must then install, place or discard it.
    Task<Stored> store(Room room);
    /// Installs the room on this node, or leaves it to another so that rooms are spread evenly.
    Task<> place(Stored room);
    /// Closes a room that nobody has been told about.
    Task<> discard(Stored room);

private:
    Context& context_;
    OpenRooms& rooms_;
    WallTime last_created_;
};

}  // namespace marienbad::core
