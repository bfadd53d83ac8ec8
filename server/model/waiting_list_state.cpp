#include "server/model/waiting_list_state.hpp"

#include <algorithm>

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
    for (const PlayerId player : waiting_list) {
        if (presence.connections_of(player) == 0 && !gone_since(player)) {
            gone_.emplace_back(player, now);
        }
    }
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
