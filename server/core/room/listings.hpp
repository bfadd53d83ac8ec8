#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "server/core/ports/service.hpp"
#include "server/model/live_room.hpp"

namespace marienbad::core {

/// The public rooms, in each order that they are shown in. A page costs the same however many rooms there are.
class Listings {
public:
    void update(const LiveRoom& live);
    void remove(const Room& room);

    /// Newest first; or an error if `after` did not come from a page.
    [[nodiscard]] protocol::Message page(const protocol::request::List& asked) const;
    /// The first page, encoded. It is made once for all who ask between two changes.
    [[nodiscard]] std::string_view first_page(std::optional<Status> status) const;
    /// The lobby's page. Each row has its board, and as its `cursor` a rank by which `arrange` merges it with others.
    [[nodiscard]] std::vector<protocol::RoomSummary> best() const;
    /// Orders such rows, and keeps those that make the page: open seats and tables, then live games, and few of one
    /// host.
    static void arrange(std::vector<protocol::RoomSummary>& rows);

    [[nodiscard]] std::size_t entries() const { return entries_.size(); }

private:
    using Place = std::pair<WallTime, RoomCode>;
    using ByDate = std::map<Place, const LiveRoom*, std::greater<>>;
    struct Entry {
        Status status = Status::waiting;
        std::string rank;  ///< Empty if it is not for the lobby.
        bool operator==(const Entry&) const = default;
    };

    HashMap<RoomCode, Entry> entries_;
    ByDate all_;
    std::array<ByDate, 3> by_status_;
    std::map<std::string, const LiveRoom*, std::greater<>> ranked_;
    mutable std::map<std::optional<Status>, std::string> first_pages_;
};

}  // namespace marienbad::core
