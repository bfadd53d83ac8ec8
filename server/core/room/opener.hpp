#pragma once

#include <functional>
#include <memory>

#include "server/core/room/open_rooms.hpp"

namespace marienbad::core {

/// Gives a new room its code and stores it. Whoever asked then decides where it is to live, if anywhere.
class Opener {
public:
    using Stored = std::shared_ptr<const Room>;

    Opener(Context& context, OpenRooms& rooms) : context_(context), rooms_(rooms) {}

    /// Checks a room that somebody wishes to open against what is stored. `done` gets any reason to refuse it.
    void vet(const Room& room, std::function<void(std::optional<protocol::Error>)> done);
    /// `done` gets null if the store failed. Otherwise it must install, place or discard the room.
    void store(Room room, std::function<void(Stored)> done);
    /// Installs it here, or leaves it to the node whose turn it is.
    void place(const Stored& room);
    /// For a room that nobody has been told of.
    void discard(const Stored& room);

private:
    Context& context_;
    OpenRooms& rooms_;
    WallTime last_created_;
};

}  // namespace marienbad::core
