#include "server/core/player/identities.hpp"

#include <algorithm>
#include <utility>

namespace marienbad::core {
namespace {

constexpr Millis reread_interval{250};
constexpr std::chrono::minutes recent_change_period{1};
constexpr std::size_t most_recent_changes = 10'000;

}  // namespace

Task<Reply> Identities::change(PlayerId player, Records records) {
    records.push_back(store::put(row::IdentityChange{player, context_.now.wall}));
    co_await context_.journal.commit(records);
    if (context_.peers != nullptr) {
        context_.peers->identity_changed(player);
    }
    const auto found = co_await attempt(context_.reads.read(store::credentials, player));
    co_return {.afterwards = [this, player, found] { take(player, found); }};
}

void Identities::refresh(PlayerId player) {
    context_.tasks.start(context_.reads.read(store::credentials, player),
                         [this, player](const auto& found) { take(player, found); });
}

void Identities::take(PlayerId player, const std::optional<Credentials>& found) {
    if (!found) {
        unread_.insert(player);
        return;
    }
    const Instant expires = context_.now.instant + recent_change_period;
    recent_[player] = {found->player, expires};
    expiries_.push(expires, player);
    apply_(*found);
}

const Player* Identities::recently_changed(PlayerId player) const {
    const auto found = recent_.find(player);
    return found == recent_.end() ? nullptr : &found->second.first;
}

Task<> Identities::read_recent() {
    const auto players =
        co_await attempt(context_.reads.read(store::changed_since, context_.now.wall - memory, most_recent_changes));
    if (players) {
        unread_.insert(players->begin(), players->end());
    } else {
        missed_some_ = true;
    }
}

void Identities::advance() {
    const Instant now = context_.now.instant;
    while (const auto player = expiries_.pop(now)) {
        if (const auto found = recent_.find(*player); found != recent_.end() && found->second.second <= now) {
            recent_.erase(found);
        }
    }
    if ((missed_some_ || !unread_.empty()) && next_try_ <= now) {
        next_try_ = now + reread_interval;
        if (std::exchange(missed_some_, false)) {
            context_.tasks.start(read_recent());
        }
        for (const PlayerId player : std::exchange(unread_, {})) {
            refresh(player);
        }
    }
}

Instant Identities::next_deadline() const {
    return std::min(missed_some_ || !unread_.empty() ? next_try_ : never, expiries_.next_due());
}

}  // namespace marienbad::core
