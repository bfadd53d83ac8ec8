#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client-cli/screen/render.hpp"
#include "protocol/requests.hpp"

namespace marienbad::client {

/// Set while the player in `seat` is away: how long until the opponent may claim the game.
inline std::optional<std::int64_t> claim_in_ms(const protocol::Presence& presence, int seat) {
    return presence.claim_in_ms ? of_seat(*presence.claim_in_ms, seat) : std::nullopt;
}

/// Set only while the lag of the player in `seat` is bad enough to mention.
inline std::optional<std::int64_t> lag_ms(const protocol::Presence& presence, int seat) {
    return presence.lag_ms ? of_seat(*presence.lag_ms, seat) : std::nullopt;
}

/// The seat that has asked for a rematch or a take-back.
[[nodiscard]] std::optional<int> offerer(const protocol::State& state);
/// False if a move, a take-back, or the start or end of a game lies between the two states.
[[nodiscard]] bool is_same_position(const protocol::State& before, const protocol::State& after);

/// What a finished game means for the match or series that it belongs to.
enum class Ending : std::uint8_t {
    game_over,
    match_goes_on,
    match_over,
    match_forfeited,
    match_called_off,
    series_goes_on,
    series_over
};
[[nodiscard]] Ending ending_of(const protocol::State& state);
/// The game is over, and no other follows automatically.
[[nodiscard]] bool is_concluded(const protocol::State& state);

/// A room as the server last described it, and which move the user is looking at. It does no input or output. The web
/// client has some of the same logic, and tests/fixtures/client-logic.json holds the cases that both must pass.
class RoomModel {
public:
    using Clock = std::chrono::steady_clock;

    explicit RoomModel(std::string user_id) : user_id_(std::move(user_id)) {}

    void apply(const protocol::Joined& joined);
    void apply(const protocol::State& state);
    void apply(const protocol::Presence& presence);
    void apply(const protocol::ClockResumed& resumed);
    void apply(const protocol::WaitingPosition& place) { waiting_position_ = place.position; }
    /// Remembers someone who has chatted or was listed by `who`, so that commands can name them.
    void remember(const protocol::Person& person);
    /// Moves the viewed position forward by `plies` moves, or back if negative. A new move returns the view to the
    /// current position.
    void step(int plies);
    /// Marks moves as mistakes, until the game changes or a move is taken back. Each is named by the number of moves
    /// before it.
    void mark_mistakes(std::set<int> plies) { mistakes_ = std::move(plies); }
    /// True once, when the opponent has been away long enough for the user to claim the game.
    [[nodiscard]] bool take_claim_reminder();

    [[nodiscard]] const std::string& user_id() const { return user_id_; }
    [[nodiscard]] const std::optional<protocol::State>& state() const { return state_; }
    [[nodiscard]] const protocol::Presence& presence() const { return presence_; }
    [[nodiscard]] protocol::Players players() const { return state_ ? state_->players : protocol::Players{}; }
    /// The players, and then everyone else who is remembered.
    [[nodiscard]] std::vector<protocol::Person> people() const;
    [[nodiscard]] const std::vector<protocol::Person>& remembered() const { return remembered_; }
    /// Shorter than the state's `ply` if the server skipped states, until the next `joined`.
    [[nodiscard]] const std::vector<protocol::PlayedMove>& moves() const { return moves_; }
    [[nodiscard]] const std::set<int>& mistakes() const { return mistakes_; }
    [[nodiscard]] std::size_t plies_back() const { return plies_back_; }
    /// The user's place on the table's waiting list.
    [[nodiscard]] std::optional<int> waiting_position() const { return waiting_position_; }

    [[nodiscard]] std::optional<int> seat() const;
    [[nodiscard]] bool my_turn() const { return state_ && state_->turn && state_->turn == seat(); }
    [[nodiscard]] bool concluded() const { return state_ && is_concluded(*state_); }
    /// The request that accepts the challenge, rematch or take-back that the user is offered.
    [[nodiscard]] std::optional<protocol::Request> acceptance() const;
    /// The rows that the user is looking at, and the move that led to them.
    [[nodiscard]] std::pair<std::vector<int>, std::optional<protocol::PlayedMove>> position() const;
    [[nodiscard]] std::chrono::milliseconds time_left(int seat) const;
    [[nodiscard]] bool is_away(int seat) const {
        return state_ && of_seat(state_->players, seat) && claim_in_ms(presence_, seat);
    }
    [[nodiscard]] bool has_left(int seat) const { return presence_.left && of_seat(*presence_.left, seat); }
    /// Whether the user could claim the game from `seat`, now or after a wait.
    [[nodiscard]] bool can_claim_from(int seat) const;
    [[nodiscard]] bool is_ticking() const { return claim_at_ || (state_ && state_->clock && state_->turn); }

private:
    std::string user_id_;
    std::optional<protocol::State> state_;
    protocol::Presence presence_;
    std::vector<protocol::PlayedMove> moves_;
    bool moves_are_fresh_ = false;              ///< `moves_` came in `joined`, and no state has come since.
    std::vector<protocol::Person> remembered_;  ///< The most recent first.
    std::set<int> mistakes_;
    Clock::time_point clock_read_at_;
    std::optional<Clock::time_point> claim_at_;
    std::size_t plies_back_ = 0;
    std::optional<int> waiting_position_;
};

}  // namespace marienbad::client
