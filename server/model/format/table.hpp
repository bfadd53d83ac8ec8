#pragma once

#include <vector>

#include "server/game/bots.hpp"
#include "server/model/format/casual.hpp"

namespace marienbad::model {

/// A room whose host does not play, so that anyone may take its seats. With a bot it serves one challenger after
/// another, and keeps a waiting list and the bot's record.
struct Table : Casual {
    static constexpr std::size_t max_waiting = 100;

    struct Tally {
        int games = 0;
        int wins = 0;
        int streak = 0;
        std::optional<PlayerId> last_winner;

        void add(PlayerId challenger, bool challenger_won);
        bool operator==(const Tally&) const = default;
    };

    /// A standing table stays open until it is closed, or until nobody has entered it for 90 days. A house table, which
    /// the server itself opens, is a standing table with no host and never expires.
    bool standing = false;
    bool unvisited = false;  ///< Only its host has entered this standing table, so it lasts 3 days instead of 90.
    std::vector<PlayerId> waiting_list;
    Tally record;

    [[nodiscard]] static std::string house_title(game::BotLevel level);
    /// Opens a house table. Its first game has the number `game`.
    [[nodiscard]] static Room open(game::BotLevel level, int game, game::Random& random);

    [[nodiscard]] std::optional<protocol::Error> why_no_rematch() const override;
    [[nodiscard]] std::optional<protocol::Error> why_no_takeback() const override;
    [[nodiscard]] bool is_standing() const override { return standing; }
    [[nodiscard]] bool keeps_record(const Room& room) const override;
    [[nodiscard]] std::optional<RoomCode> parent(const Room& room) const override;

    void plan_waiting(const LiveRoom& live, const Periods& periods, Plan& plan) const override;
    void plan_playing(const LiveRoom& live, const Periods& periods, Plan& plan) const override;
    void plan_finished(const LiveRoom& live, const Periods& periods, Plan& plan) const override;
    void plan_unused(const LiveRoom& live, const Periods& periods, Plan& plan) const override;
    void set_due(Room& room, const Room* before, WallTime now) const override;

    [[nodiscard]] bool spares(const Room& room, Seat loser) const override;
    void count_game(Room& room) const override;
    [[nodiscard]] Settlement settle(const Room& room) const override;
    void describe(const Room& room, protocol::State& state) const override;
    [[nodiscard]] bool fits(const Room& room) const override;

    bool operator==(const Table&) const = default;
};

}  // namespace marienbad::model
