#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "server/model/presence.hpp"

namespace marienbad::model {

/// What a restart may forget about a table's waiting_list: since when it has stood as it does, and who in it has gone.
class WaitingListTimes {
public:
    /// To be called whenever the waiting_list, or who is in the room, may have changed.
    void update(std::span<const PlayerId> waiting_list, const Presence& presence, Instant now);

    [[nodiscard]] Instant formed() const { return formed_; }
    [[nodiscard]] Instant head_since() const { return head_since_; }
    [[nodiscard]] std::optional<std::pair<PlayerId, Instant>> longest_gone() const {
        return gone_.empty() ? std::nullopt : std::optional{gone_.front()};
    }

private:
    std::optional<PlayerId> head_;
    Instant formed_;
    Instant head_since_;
    std::vector<std::pair<PlayerId, Instant>> gone_;
};

}  // namespace marienbad::model
