#pragma once

#include <deque>
#include <functional>
#include <set>

#include "server/core/ports/context.hpp"
#include "server/core/ports/owner.hpp"
#include "server/model/containers.hpp"

namespace marienbad::core {

/// Keeps the copies of a player in sessions and rooms the same as the store. Word of a change only says whom to read
/// again, so it may come late, twice or out of order and never brings back an old name or signs out a new device.
class Identities {
public:
    using Apply = std::function<void(const Credentials&)>;

    /// How far back `refresh_recent` looks. A node that is cut off for longer has sent its clients elsewhere.
    static constexpr std::chrono::minutes memory{10};

    Identities(Context& context, Apply apply) : context_(context), apply_(std::move(apply)) {}

    /// Reads the player again, until that works. `first` runs after the first try, just before what was read applies.
    void refresh(PlayerId player, std::function<void()> first = {});
    /// The same for all who have changed lately.
    void refresh_recent() { missed_some_ = true; }
    /// Who the player is, if they have changed so lately that an older copy could still be on its way.
    [[nodiscard]] const Player* recently_changed(PlayerId player) const;

    void advance();
    [[nodiscard]] Instant next_deadline() const;
    [[nodiscard]] std::size_t entry_count() const { return recent_.size() + expiries_.size() + unread_.size(); }

private:
    void read_recent();

    Context& context_;
    Apply apply_;
    HashMap<PlayerId, std::pair<Player, Instant>> recent_;
    std::deque<std::pair<Instant, PlayerId>> expiries_;
    std::set<PlayerId> unread_;
    bool missed_some_ = false;
    Instant next_try_;
};

}  // namespace marienbad::core
