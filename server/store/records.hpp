// What the core asks the store to write. The records of one change are committed together or not at all.
#pragma once

#include <memory>

#include "protocol/messages/moderation.hpp"
#include "server/model/chat_message.hpp"
#include "server/model/room.hpp"
#include "server/store/tables.hpp"

namespace marienbad::store {

/// A write has its own record type only if the metrics, the log or the simulation need to recognise it.
namespace record {

struct RoomOpened {
    std::shared_ptr<const Room> room;
};
struct RoomChanged {
    std::shared_ptr<const Room> room;
    bool reseated = false;  ///< Somebody has taken or left a seat, so the indexed columns change too.
    bool moved = false;     ///< The change is a move.
};
/// The room's chat is kept for an hour from `at`, only so that it can be attached to a report.
struct RoomClosed {
    RoomCode code;
    WallTime at{};
};
/// The room is left for another node to adopt.
struct RoomReleased {
    RoomCode code;
};
/// Adds the room's current game to the history, and updates its players' wins and losses.
struct GameFinished {
    std::shared_ptr<const Room> room;
    WallTime at;
};
/// Updates both ratings from the values that are stored at the time of the commit.
struct MatchRated {
    RoomCode room;
    PerSeat<PlayerId> players;
    PerSeat<int> score;
    WallTime at{};
};
struct ChatSent {
    RoomCode room;
    ChatMessage message;
};
struct TournamentChanged {
    std::shared_ptr<const TournamentChange> change;
};
/// The result of a tournament's match, which is left for the tournament to count.
struct PairingDecided {
    Pairing pairing;
};
/// Ignored if the same person has already made exactly this report.
struct Reported {
    PlayerId from;
    PlayerId player;
    protocol::Report report;
    AddressGroup address_group{};
};
/// Any other write. It runs on the store's thread, so it must capture everything by value.
using Write = std::function<void(Database&)>;

}  // namespace record

using Record = protocol::OneOf<record::RoomOpened, record::RoomChanged, record::RoomClosed, record::RoomReleased,
                               record::GameFinished, record::MatchRated, record::ChatSent, record::TournamentChanged,
                               record::PairingDecided, record::Reported, row::Action, record::Write>;
using Records = std::vector<Record>;

/// A record that calls `function(database, arguments...)` during the commit.
[[nodiscard]] Record deferred(auto function, auto... arguments) {
    return record::Write([=](Database& database) { function(database, arguments...); });
}

/// A record that adds a row, in place of any row with the same key.
template <class Row>
[[nodiscard]] Record put(const Row& row) {
    return deferred(insert<Row>, row, layout_of<Row>()->replace);
}

/// A record that sets one column, as in `set(id, &row::Player::program, true)`.
template <class Key, class Row, class Member>
[[nodiscard]] Record set(Key key, Member Row::*member, Member value) {
    return record::Write([=](Database& database) { update(database, key, member, value); });
}

/// Writes `records` in one transaction, and returns once they are on disk. With an `epoch` it writes nothing unless
/// that lease still holds, and new rooms belong to the lease. Throws Failure if nothing was written.
void commit(Database& database, const Records& records, std::optional<Epoch> epoch = std::nullopt);

}  // namespace marienbad::store
