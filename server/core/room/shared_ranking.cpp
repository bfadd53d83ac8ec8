#include "server/core/room/shared_ranking.hpp"

#include <algorithm>
#include <deque>

#include "server/core/room/listings.hpp"

namespace marienbad::core {
namespace {

constexpr unsigned group_digits = 8;

}  // namespace

std::string SharedRanking::rank_of(const Room& room, const std::string& merit) {
    const auto group = static_cast<std::uint64_t>(room.address_group);
    return merit + cursor_of(room) + (group != 0 ? protocol::to_base32(group, group_digits) : room.code.str());
}

std::string SharedRanking::group_in(const std::string& rank) {
    return rank.substr(rank.size() - std::min<std::size_t>(rank.size(), group_digits));
}

void SharedRanking::add(const std::string& rank, const LiveRoom& live) {
    Group& group = groups_[group_in(rank)];
    if (!group.empty()) {
        by_best_rank_.erase(group.begin()->first);
    }
    group.emplace(rank, &live);
    by_best_rank_.emplace(group.begin()->first, &group);
}

void SharedRanking::remove(const std::string& rank) {
    const auto found = groups_.find(group_in(rank));
    if (found == groups_.end()) {
        return;
    }
    Group& group = found->second;
    by_best_rank_.erase(group.begin()->first);
    group.erase(rank);
    if (group.empty()) {
        groups_.erase(found);
    } else {
        by_best_rank_.emplace(group.begin()->first, &group);
    }
}

void SharedRanking::offer(std::size_t wanted,
                          const std::function<bool(const std::string& rank, const LiveRoom&)>& take) const {
    constexpr int most_offers = 1000;
    std::deque<std::pair<Group::const_iterator, const Group*>> to_offer;
    auto newcomer = by_best_rank_.begin();
    for (int offers = 0; offers < most_offers && wanted > 0; ++offers) {
        if (newcomer != by_best_rank_.end()) {
            to_offer.emplace_front(newcomer->second->begin(), newcomer->second);
            ++newcomer;
        } else if (to_offer.empty()) {
            return;
        }
        auto [room, group] = to_offer.front();
        to_offer.pop_front();
        wanted -= take(room->first, *room->second) ? 1U : 0U;
        if (++room != group->end()) {
            to_offer.emplace_back(room, group);
        }
    }
}

void SharedRanking::keep_shares(std::vector<protocol::RoomSummary>& rows, std::size_t most) {
    if (rows.size() <= most) {
        return;
    }
    std::map<std::string, std::size_t> ranks_in_group;
    std::multimap<std::size_t, protocol::RoomSummary> by_rank_in_group;
    for (protocol::RoomSummary& row : std::exchange(rows, {})) {
        const std::size_t rank_in_group = ranks_in_group[group_in(row.cursor)]++;
        by_rank_in_group.emplace(rank_in_group, std::move(row));
    }
    for (auto each = by_rank_in_group.begin(); rows.size() < most; ++each) {
        rows.push_back(std::move(each->second));
    }
    std::ranges::sort(rows, std::greater{}, &protocol::RoomSummary::cursor);
}

}  // namespace marienbad::core
