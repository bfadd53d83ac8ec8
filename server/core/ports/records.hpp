#pragma once

// What the core asks the store to keep. The records of one change are committed together or not at all.

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "server/core/room/room.hpp"

namespace marienbad::core {
namespace record {

struct RoomOpened {
    std::shared_ptr<const Room> room;
};

struct RoomChanged {
    std::shared_ptr<const Room> room;
    bool reseated = false;  ///< Who sits where has changed, and with it the indexes.
    bool moved = false;     ///< The change is a move.
};

struct RoomClosed {
    RoomCode code;
};

/// The room's current game goes into history and into its players' records.
struct GameFinished {
    std::shared_ptr<const Room> room;
    WallTime at;
};

/// Both ratings are updated from what the store holds when this is written.
struct MatchRated {
    PerSeat<PlayerId> players;
    double first_seat_score = 0;
};

struct LessonPassed {
    PlayerId player;
    std::string lesson;
};

struct GuestCreated {
    Player player;
    Digest token;
    WallTime at;
};

struct Renamed {
    Player player;
};

/// Replaces the player's earlier code, if they have one.
struct LinkOffered {
    PlayerId player;
    Digest code;
    WallTime expires;
};

/// Uses up `code`. If it was valid at `at`, `token` now stands for its player.
struct LinkRedeemed {
    Digest code;
    Digest token;
    WallTime at;
};

struct OthersSignedOut {
    PlayerId player;
    Digest kept;
};

struct PlayerDeleted {
    PlayerId player;
};

/// Deletes a bounded number of guests made before `before` who have no game and no seat.
struct GuestsPruned {
    WallTime before;
};

/// A write of no meaning, to learn whether writing works again.
struct Probe {};

}  // namespace record

using Record =
    std::variant<record::RoomOpened, record::RoomChanged, record::RoomClosed, record::GameFinished, record::MatchRated,
                 record::LessonPassed, record::GuestCreated, record::Renamed, record::LinkOffered, record::LinkRedeemed,
                 record::OthersSignedOut, record::PlayerDeleted, record::GuestsPruned, record::Probe>;
using Records = std::vector<Record>;

}  // namespace marienbad::core
