#pragma once

#include <deque>
#include <set>

#include "server/core/ports/context.hpp"
#include "server/core/ports/service.hpp"

namespace marienbad::core {

/// Who a connection is, and which token it signed in with.
struct Identity {
    Player player;
    Digest token;
    WallTime last_seen = WallTime::max();  ///< See Credentials::last_seen.
    Blocked blocked{};
    WallTime created{};
    Sanctions sanctions{};
};

/// Keeps the copies of a player in sessions and rooms the same as the store. A notification of a change only names the
/// player to read again. So it may come late, twice or out of order, and still never restores an old name or signs out
/// a new device.
class Identities {
public:
    using Apply = std::function<void(const Credentials&)>;

    /// How far back `refresh_recent` looks. A node that is cut off for longer has sent its clients to other nodes.
    static constexpr std::chrono::minutes memory{10};

    Identities(Context& context, Apply apply) : context_(context), apply_(std::move(apply)) {}

    /// Stores a change to a player. After the reply, every copy of the player is updated, on every node.
    Task<Reply> change(PlayerId player, Records records);
    /// Reads the player again and updates the copies on this node. If the read fails, it is tried again later.
    void refresh(PlayerId player);
    /// Refreshes every recently changed player. Call this when a notification from another node may have been lost.
    void refresh_recent() { missed_some_ = true; }
    /// The player's new value, if they have changed so recently that an older copy could still be in transit.
    [[nodiscard]] const Player* recently_changed(PlayerId player) const;

    void advance();
    [[nodiscard]] Instant next_deadline() const;
    [[nodiscard]] std::size_t entry_count() const { return recent_.size() + expiries_.size() + unread_.size(); }

private:
    void take(PlayerId player, const std::optional<Credentials>& found);
    Task<> read_recent();

    Context& context_;
    Apply apply_;
    HashMap<PlayerId, std::pair<Player, Instant>> recent_;
    DelayQueue<PlayerId> expiries_;
    std::set<PlayerId> unread_;
    bool missed_some_ = false;
    Instant next_try_;
};

}  // namespace marienbad::core
