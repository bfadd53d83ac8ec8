#include "server/core/player/identities.hpp"

#include <algorithm>
#include <utility>

#include "server/store/players.hpp"

namespace marienbad::core {
namespace {

constexpr Millis reread_interval{250};
constexpr std::chrono::minutes kept_at_hand{1};
constexpr std::size_t most_recent_changes = 10'000;

}  // namespace

void Identities::refresh(PlayerId player, std::function<void()> first) {
    context_.reads.read([player](Database& database) { return store::credentials(database, player); },
                        [this, player, first = std::move(first)](const std::optional<Credentials>& found) {
                            if (first) {
                                first();
                            }
                            if (!found) {
                                unread_.insert(player);
                                return;
                            }
                            const Instant expires = context_.now.instant + kept_at_hand;
                            recent_[player] = {found->player, expires};
                            expiries_.emplace_back(expires, player);
                            apply_(*found);
                        });
}

const Player* Identities::recently_changed(PlayerId player) const {
    const auto found = recent_.find(player);
    return found == recent_.end() ? nullptr : &found->second.first;
}

void Identities::read_recent() {
    const WallTime since = context_.now.wall - memory;
    context_.reads.read(
        [since](Database& database) { return store::changed_since(database, since, most_recent_changes); },
        [this](const std::optional<std::vector<PlayerId>>& players) {
            if (players) {
                unread_.insert(players->begin(), players->end());
            } else {
                missed_some_ = true;
            }
        });
}

void Identities::advance() {
    const Instant now = context_.now.instant;
    for (; !expiries_.empty() && expiries_.front().first <= now; expiries_.pop_front()) {
        if (const auto found = recent_.find(expiries_.front().second);
            found != recent_.end() && found->second.second <= now) {
            recent_.erase(found);
        }
    }
    if ((missed_some_ || !unread_.empty()) && next_try_ <= now) {
        next_try_ = now + reread_interval;
        if (std::exchange(missed_some_, false)) {
            read_recent();
        }
        for (const PlayerId player : std::exchange(unread_, {})) {
            refresh(player);
        }
    }
}

Instant Identities::next_deadline() const {
    return std::min(missed_some_ || !unread_.empty() ? next_try_ : never,
                    expiries_.empty() ? never : expiries_.front().first);
}

}  // namespace marienbad::core
