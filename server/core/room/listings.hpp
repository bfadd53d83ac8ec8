#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "server/core/ports/service.hpp"
#include "server/core/room/shared_ranking.hpp"

namespace marienbad::core {

/// A text that sorts rooms by when they were opened.
[[nodiscard]] std::string cursor_of(const Room& room);

/// Sorted indexes of the public rooms, so that a page costs the same however many rooms there are.
class Listings {
public:
    void update(const LiveRoom& live);
    void remove(const Room& room);

    /// A page of rooms, newest first, or an error if `after` is not a valid cursor.
    [[nodiscard]] protocol::Message page(const protocol::request::List& asked) const;
    /// The first page, encoded. It is cached until a listed room changes.
    [[nodiscard]] std::string_view first_page(std::optional<Status> status) const;
    /// This node's rooms for the lobby. Each row's `cursor` holds its rank, for `arrange`.
    [[nodiscard]] std::vector<protocol::RoomSummary> best() const;
    /// Sorts rows from `best` into one page: open seats and tables, then live games, with only a few rooms per host
    /// and a share for each IP address.
    static void arrange(std::vector<protocol::RoomSummary>& rows);

    [[nodiscard]] std::size_t entries() const { return entries_.size(); }

private:
    using Place = std::pair<WallTime, RoomCode>;
    using ByDate = std::map<Place, const LiveRoom*, std::greater<>>;
    struct Entry {
        Status status = Status::waiting;
        std::string rank;  ///< Empty if the room is not shown in the lobby.
        bool operator==(const Entry&) const = default;
    };

    HashMap<RoomCode, Entry> entries_;
    ByDate all_;
    std::array<ByDate, 3> by_status_;
    std::map<char, SharedRanking, std::greater<>> sections_;
    mutable std::map<std::optional<Status>, std::string> first_pages_;
};

}  // namespace marienbad::core
