#pragma once

#include "server/core/room/changes.hpp"

namespace marienbad::core {

/// Adds the results of side games to the records of this node's tables.
///
/// A side game may be on any node, so it only stores its result, with its last move. The table's owner then reads the
/// results, and deletes them in the commit that changes the table. So each is counted exactly once, and a table
/// changes at most once a second however many people play its bot.
class TableRecords {
public:
    TableRecords(Context& context, OpenRooms& rooms, Changes& changes);

    void advance();
    void clear();
    [[nodiscard]] Instant next_deadline() const {
        return (has_results_ || context_.peers != nullptr) && counting_.idle() ? next_round_ : never;
    }

private:
    Task<> count_all();
    Task<> count(RoomCode table);

    Context& context_;
    OpenRooms& rooms_;
    Changes& changes_;
    bool has_results_ = false;  ///< Whether results may be waiting. A node of a cluster cannot know, and always looks.
    Instant next_round_;
    Tasks counting_;
};

}  // namespace marienbad::core
