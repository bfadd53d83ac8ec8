#pragma once

#include <map>
#include <set>
#include <tuple>

#include "tests/support/observed_disk.hpp"

namespace marienbad::test {

/// Checks that players are told: what their inboxes say, that deadlines are announced, and that results reach them. It
/// works out what to expect from the stored rows by itself, and shares no code with the server's inbox.
class InboxChecker {
public:
    explicit InboxChecker(ObservedDisk& disk) : disk_(disk) {}

    void note_inbox(core::PlayerId player, const protocol::Inbox& inbox, core::Instant now);
    void note_state(core::PlayerId player, const protocol::State& state);
    /// Call this before a game's end is stored.
    void note_ending(const core::Room& game);
    /// Call this after a crash, which may have come between storing a result and sending it.
    void forget_endings() { untold_.clear(); }

    /// The items that only one of `inbox` and the store has.
    [[nodiscard]] std::set<std::string> differences(core::PlayerId player, const protocol::Inbox& inbox) const;
    /// The player who missed the deadline that has ended `game`, if one has.
    [[nodiscard]] static std::optional<core::PlayerId> late_player(const core::Room& game);
    /// Checks that the late player's inbox had a countdown for the last position, which has run out.
    void check_announced(const core::Room& game, core::Instant now) const;
    /// Call this when the server has nothing under way. Each result must have been sent, or be waiting in an inbox.
    void check_results_told();
    /// Sets the longest delay on the bus. A countdown from another node may be too long by that much.
    void allow_transit(core::Millis longest) { transit_ = longest; }

private:
    /// A player, a room, a game and its board.
    using Position = std::tuple<core::PlayerId, std::string, int, std::vector<int>>;

    [[nodiscard]] std::set<std::string> stored_items(core::PlayerId player) const;
    [[nodiscard]] std::set<std::string> items_of_rooms(core::PlayerId player) const;

    ObservedDisk& disk_;
    std::map<Position, core::Instant> announced_;  ///< The earliest deadline that was shown, or `never`.
    core::Millis transit_{};
    std::set<std::tuple<core::PlayerId, core::RoomCode, int>> untold_;
};

}  // namespace marienbad::test
