#pragma once

#include <deque>

#include "client-cli/screen/console.hpp"
#include "client-cli/screen/room_text.hpp"

namespace marienbad::client {

/// Applies a room's events to its model, and prints what each one changed as lines that scroll. On a full screen those
/// lines go to the log, and whatever the RoomPanel draws is left out.
class PlainPrinter {
public:
    PlainPrinter(Console& console, RoomModel& room) : console_(console), room_(room) {}

    void show(const protocol::Joined& joined);
    void show(const protocol::State& state);
    void show(const protocol::Presence& presence);
    void show(const protocol::ClockResumed& resumed) { room_.apply(resumed); }
    void show(const protocol::Chat& chat);
    void show(const protocol::Asides& asides) { print_unseen_chat(asides.chat, "During the game, spectators said:"); }
    void show(const protocol::WaitingPosition& place);

    /// Carries out the command `back`, `next` or `live`, and prints the position that it leads to.
    void step(std::string_view command);
    void print_moves();
    /// Call this when the model is given another room.
    void forget_chat() { printed_chat_.clear(); }
    /// Call this as time passes. It tells the user when they can claim the game.
    void tick();
    [[nodiscard]] std::string prompt() const;

private:
    void print_board();
    void print_changes(const protocol::State& before, const protocol::State& after);
    void print_absence(const protocol::Presence& before, int seat);
    void print_away(int seat);
    void print_chat(const protocol::ChatEntry& message);
    /// The server repeats recent chat after every reconnection, and each message should be printed only once.
    void print_unseen_chat(const std::vector<protocol::ChatEntry>& messages, const char* heading);
    /// What `claim` would do, as the end of "You can ...".
    [[nodiscard]] std::string effect_of_claim() const;
    [[nodiscard]] render::Output output() const {
        return console_.interactive() ? render::Output::plain_terminal : render::Output::pipe;
    }

    Console& console_;
    RoomModel& room_;
    /// Set from `joined` until the first state, which names the players that the chat is shown with.
    std::optional<std::vector<protocol::ChatEntry>> earlier_chat_;
    /// Set while an absence has not been mentioned yet, because the opponent may only be on their way in.
    std::optional<RoomModel::Clock::time_point> absence_due_;
    std::deque<std::string> printed_chat_;  ///< The latest chat messages, each as its sender's id and then its text.
};

}  // namespace marienbad::client
