#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "protocol/summaries.hpp"
#include "server/model/live_room.hpp"

namespace marienbad::core {

/// Rooms in order of rank, for a list that is too short for all of them. The rooms of each address group take turns, so
/// that no IP address can fill the list while others have rooms to show.
class SharedRanking {
public:
    /// Makes a room's rank from `merit`, of which the highest is the best. Rooms of equal merit go newest first.
    [[nodiscard]] static std::string rank_of(const Room& room, const std::string& merit);
    /// The part of a rank that names its group. A room with no address group is a group by itself.
    [[nodiscard]] static std::string group_in(const std::string& rank);

    void add(const std::string& rank, const LiveRoom& live);
    void remove(const std::string& rank);
    /// Offers each group's best room, then each group's second best, and so on, until `take` has accepted `wanted`.
    void offer(std::size_t wanted, const std::function<bool(const std::string& rank, const LiveRoom&)>& take) const;

    /// Keeps `most` of `rows`, shared between the groups in the same way. Each row's `cursor` is its rank, and the rows
    /// are sorted by that.
    static void keep_shares(std::vector<protocol::RoomSummary>& rows, std::size_t most);

private:
    using Group = std::map<std::string, const LiveRoom*, std::greater<>>;

    std::map<std::string, Group> groups_;
    std::map<std::string, const Group*, std::greater<>> by_best_rank_;
};

}  // namespace marienbad::core
