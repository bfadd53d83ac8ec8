#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client-cli/screen/chat_view.hpp"
#include "client-cli/screen/console.hpp"
#include "protocol/messages.hpp"

namespace marienbad::client {

/// A room as the server last described it. Each event is turned into the lines that say what changed,
/// less those that a TablePanel shows.
class RoomView {
public:
    RoomView(Console& console, std::string self) : console_(console), self_(std::move(self)), chat_(console, self_) {}

    void apply(const protocol::Joined& joined);
    void apply(const protocol::State& state);
    void apply(const protocol::Presence& presence);
    void apply(const protocol::ClockResumed& resumed);
    void apply(const protocol::Chat& chat);
    void apply(const protocol::Asides& asides);

    void apply(const protocol::PlaceInLine& place);
    void apply(const protocol::Evaluation& evaluation);

    /// Shows the position `plies` from the one that was shown last. A new move brings the present back.
    void step(int plies);
    void print_board();
    void print_moves();
    /// Says, once, that the win can be claimed. To be called as time passes.
    void tick();
    /// With the clocks as they are now.
    [[nodiscard]] std::string prompt() const;

    [[nodiscard]] const std::optional<protocol::State>& state() const { return state_; }
    [[nodiscard]] std::optional<int> seat() const;
    [[nodiscard]] bool my_turn() const { return state_ && state_->turn && state_->turn == seat(); }
    /// The game is over, and no other follows by itself.
    [[nodiscard]] bool concluded() const;
    /// The request that agrees to what the user is offered, if they are offered anything.
    [[nodiscard]] std::optional<protocol::Request> acceptance() const;
    [[nodiscard]] protocol::Players players() const { return state_ ? state_->players : protocol::Players{}; }
    [[nodiscard]] bool in_line() const { return place_.has_value(); }
    [[nodiscard]] ChatView& chat() { return chat_; }

    [[nodiscard]] const std::vector<protocol::PlayedMove>& moves() const { return moves_; }
    [[nodiscard]] std::size_t plies_back() const { return plies_back_; }
    /// The rows that are being looked at, and the move that led to them.
    [[nodiscard]] std::pair<std::vector<int>, std::optional<protocol::PlayedMove>> position() const;
    [[nodiscard]] std::string seat_name(const protocol::State& state, int seat) const;
    /// Whether they are the user or away, and their clock.
    [[nodiscard]] std::string seat_notes(const protocol::State& state, int seat) const;
    /// What is said under the board.
    [[nodiscard]] Lines standing() const;
    /// Who else is there.
    [[nodiscard]] std::string company() const;
    [[nodiscard]] bool is_ticking() const { return claim_at_ || (state_ && state_->clock && state_->turn); }

private:
    [[nodiscard]] std::string offer_line(const protocol::State& state) const;
    [[nodiscard]] std::string awaiting(const protocol::State& state) const;
    [[nodiscard]] Lines ending(const protocol::State& state) const;
    /// What `claim` would do, as the end of "You can ...".
    [[nodiscard]] std::string effect_of_claim() const;
    [[nodiscard]] bool is_away(int seat) const;
    [[nodiscard]] bool has_left(int seat) const;
    [[nodiscard]] Lines outlook(const protocol::State& state) const;
    [[nodiscard]] std::chrono::milliseconds time_left(const protocol::State& state, int seat) const;
    void report_company(const protocol::Presence& before, const protocol::Presence& presence);
    void report_small_change(const protocol::State& before, const protocol::State& after);

    Console& console_;
    std::string self_;
    ChatView chat_;
    std::optional<protocol::State> state_;
    std::optional<protocol::Presence> presence_;
    std::vector<protocol::PlayedMove> moves_;
    std::vector<protocol::Remark> earlier_chat_;  ///< From `joined`, until there is a state to show it with.
    Loop::Clock::time_point clock_read_at_;
    std::optional<Loop::Clock::time_point> claim_at_;
    bool just_entered_ = false;
    std::size_t plies_back_ = 0;
    std::optional<int> place_;  ///< In the line.
};

}  // namespace marienbad::client
