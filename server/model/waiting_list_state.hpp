#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "server/model/presence.hpp"

namespace marienbad::model {

/// What is known about a table's waiting list but not stored: who is disconnected, and who has been offered the seat.
class WaitingListState {
public:
    /// Call this whenever the waiting list or the room's connections may have changed.
    void update(std::span<const PlayerId> waiting_list, const Presence& presence, Instant now);

    /// Where a newcomer from `ip_hash` goes on the list, as an index. Empty if that IP address has had its share.
    [[nodiscard]] std::optional<std::size_t> place_for(std::uint32_t ip_hash) const;

    /// When the list last stopped being empty.
    [[nodiscard]] Instant formed() const { return formed_; }
    [[nodiscard]] std::optional<Instant> gone_since(PlayerId player) const;
    [[nodiscard]] std::optional<std::pair<PlayerId, Instant>> longest_gone() const {
        return gone_.empty() ? std::nullopt : std::optional{gone_.front()};
    }

    /// The first player on the list who is connected and has not been passed over.
    [[nodiscard]] std::optional<PlayerId> first_ready(std::span<const PlayerId> waiting_list) const;
    /// The player to offer the seat to. If nobody is ready, those who were passed over are tried again in turn.
    [[nodiscard]] std::optional<PlayerId> next_to_call(std::span<const PlayerId> waiting_list) const;
    /// Notes that the player is asleep or in another game. They keep their place, but hold up nobody behind them.
    void pass_over(PlayerId player);
    void make_ready(PlayerId player) { std::erase(passed_over_, player); }
    /// Call this when the seat is taken. When it is next free, it is offered from the top of the list again.
    void end_calls();

    std::optional<PlayerId> called;  ///< The player who is being offered the free seat.

private:
    bool is_empty_ = true;
    Instant formed_;
    /// The list, with the hash of each player's IP address. That is 0 for one who has not come back since a restart.
    std::vector<std::pair<PlayerId, std::uint32_t>> ip_hashes_;
    std::vector<std::pair<PlayerId, Instant>> gone_;
    std::vector<PlayerId> passed_over_;  ///< The player who was passed over longest ago is first.
};

}  // namespace marienbad::model
