#include "server/model/waiting_list_state.hpp"

#include <algorithm>
#include <map>

namespace marienbad::model {

void WaitingListState::update(std::span<const PlayerId> waiting_list, const Presence& presence, Instant now) {
    formed_ = std::exchange(is_empty_, waiting_list.empty()) ? now : formed_;
    const auto is_listed = [&](PlayerId player) { return std::ranges::count(waiting_list, player) > 0; };
    const auto is_out = [&](PlayerId player) { return !is_listed(player) || presence.connections_of(player) == 0; };
    std::erase_if(gone_, [&](const auto& each) { return !is_listed(each.first) || !is_out(each.first); });
    std::erase_if(passed_over_, is_out);
    if (called && is_out(*called)) {
        called.reset();
    }
    const auto before = std::exchange(ip_hashes_, {});
    for (const PlayerId player : waiting_list) {
        const auto known = std::ranges::find(before, player, &std::pair<PlayerId, std::uint32_t>::first);
        ip_hashes_.emplace_back(
            player, known != before.end() && known->second != 0 ? known->second : presence.ip_hash_of(player));
        if (presence.connections_of(player) == 0 && !gone_since(player)) {
            gone_.emplace_back(player, now);
        }
    }
}

/// The list is in order of arrival, unless one IP address has more than ten places. If a school has 30, for example,
/// somebody from elsewhere goes eleventh. The last places are kept for addresses that have almost none.
std::optional<std::size_t> WaitingListState::place_for(std::uint32_t ip_hash) const {
    constexpr std::ptrdiff_t places_in_order = 10;
    constexpr std::size_t open_to_all = 80;
    constexpr std::ptrdiff_t kept_for_each = 2;
    const auto own = std::ranges::count(ip_hashes_, ip_hash, &std::pair<PlayerId, std::uint32_t>::second);
    if (ip_hashes_.size() >= open_to_all && own >= kept_for_each) {
        return std::nullopt;
    }
    std::map<std::uint32_t, std::ptrdiff_t> places;
    const auto behind = std::ranges::find_if(ip_hashes_, [&](const auto& each) {
        const bool is_beyond_share = each.second != 0 && ++places[each.second] > std::max(places_in_order, own + 1);
        return is_beyond_share && places[ip_hash] == own;
    });
    return static_cast<std::size_t>(behind - ip_hashes_.begin());
}

std::optional<Instant> WaitingListState::gone_since(PlayerId player) const {
    const auto found = std::ranges::find(gone_, player, &std::pair<PlayerId, Instant>::first);
    return found == gone_.end() ? std::nullopt : std::optional{found->second};
}

std::optional<PlayerId> WaitingListState::first_ready(std::span<const PlayerId> waiting_list) const {
    const auto found = std::ranges::find_if(waiting_list, [&](PlayerId player) {
        return !gone_since(player) && std::ranges::count(passed_over_, player) == 0;
    });
    return found == waiting_list.end() ? std::nullopt : std::optional{*found};
}

std::optional<PlayerId> WaitingListState::next_to_call(std::span<const PlayerId> waiting_list) const {
    const auto ready = first_ready(waiting_list);
    return ready || passed_over_.empty() ? ready : passed_over_.front();
}

void WaitingListState::pass_over(PlayerId player) {
    make_ready(player);
    passed_over_.push_back(player);
}

void WaitingListState::end_calls() {
    called.reset();
    passed_over_.clear();
}

}  // namespace marienbad::model
