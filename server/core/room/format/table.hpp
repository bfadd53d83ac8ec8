#pragma once

#include <vector>

#include "server/core/room/format/casual.hpp"
#include "server/game/bots.hpp"

namespace marienbad::core {

/// A room whose host did not sit down, so that its seats are for whoever comes. With a bot it serves one challenger
/// after another, keeps a list of those who wait, and keeps the bot's record.
struct Table : Casual {
    static constexpr std::size_t max_waiting = 100;

    struct Tally {
        int games = 0;
        int wins = 0;
        int streak = 0;
        std::optional<PlayerId> last_winner;
        bool operator==(const Tally&) const = default;
    };

    /// It lasts until it is closed, or nobody has entered it for 90 days. One with no host is the house's, and has no
    /// end.
    bool standing = false;
    std::vector<PlayerId> waiting_list;
    Tally record;

    /// For the house. Its first game has the number `game`.
    [[nodiscard]] static Room open(game::BotLevel level, int game, game::Random& random);

    [[nodiscard]] std::optional<protocol::Error> why_no_rematch() const;
    [[nodiscard]] std::optional<protocol::Error> why_no_takeback() const;
    [[nodiscard]] bool outlasts_host() const { return standing; }
    [[nodiscard]] static bool passes_seat_on(const Room& room);

    void plan_waiting(const LiveRoom& live, const Periods& periods, Earliest& earliest) const;
    void plan_playing(const LiveRoom& live, const Periods& periods, Earliest& earliest) const;
    void plan_finished(const LiveRoom& live, const Periods& periods, Earliest& earliest) const;
    void plan_unused(const LiveRoom& live, const Periods& periods, Earliest& earliest) const;
    void set_due(Room& room, const Room* before, WallTime now) const;

    [[nodiscard]] static bool spares(const Room& room, Seat loser);
    static void count_game(Room& room);
    void describe(const Room& room, protocol::State& state) const;
    [[nodiscard]] bool fits(const Room& room) const;

    bool operator==(const Table&) const = default;
};

}  // namespace marienbad::core
