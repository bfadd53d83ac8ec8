#include "server/cluster/inbox_relay.hpp"

#include <algorithm>
#include <span>

namespace marienbad::cluster {

void InboxRelay::update(PlayerId player, InboxEntry entry) {
    if (entry.items.empty()) {
        // Another node may have just read the room from the store, and its wish to follow may still be on its way.
        links_.send_to_all(dispatch::InboxEntryChanged{player, entry});
    } else if (const auto found = followers_.find(player); found != followers_.end()) {
        for (const Epoch node : found->second) {
            links_.send(node, dispatch::InboxEntryChanged{player, entry});
        }
    }
    own_.update(player, std::move(entry));
}

void InboxRelay::reload(PlayerId player) {
    links_.send_to_all(dispatch::InboxStale{player});
    own_.reload(player);
}

void InboxRelay::send_followed(Epoch to) {
    constexpr std::size_t players_per_dispatch = 2000;
    const std::vector<PlayerId> players = own_.followed();
    links_.send(to, dispatch::InboxesFollowed{.resets = true});
    for (std::span rest = players; !rest.empty();) {
        const auto some = rest.first(std::min(rest.size(), players_per_dispatch));
        links_.send(to, dispatch::InboxesFollowed{{some.begin(), some.end()}});
        rest = rest.subspan(some.size());
    }
}

void InboxRelay::forget(Epoch node) {
    for (auto& [player, nodes] : followers_) {
        nodes.erase(node);
    }
    erase_if(followers_, [](const auto& each) { return each.second.empty(); });
    shrink_if_sparse(followers_);
}

void InboxRelay::handle(Epoch from, const dispatch::InboxesFollowed& followed) {
    if (followed.resets) {
        forget(from);
    }
    for (const PlayerId player : followed.players) {
        if (followed.on) {
            followers_[player].insert(from);
            hub_.rooms().repeat_inbox(player);
        } else if (const auto found = followers_.find(player); found != followers_.end()) {
            found->second.erase(from);
            if (found->second.empty()) {
                followers_.erase(found);
            }
        }
    }
}

}  // namespace marienbad::cluster
