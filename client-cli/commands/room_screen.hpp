#pragma once

#include <optional>
#include <utility>

#include "client-cli/commands/room_commands.hpp"

namespace marienbad::client {

/// The screen for one room, for a player or a spectator. It enters the room, shows its events, reads input until the
/// user is done, and leaves.
class RoomScreen {
public:
    enum class Mode : std::uint8_t {
        playing,
        watching,    ///< Piped input is not read, even if the user has a seat here.
        until_won,   ///< Also ends when the user wins.
        until_over,  ///< Also ends when the game, or the match that it belongs to, is over.
    };

    /// Takes over the session's events until it is destroyed.
    explicit RoomScreen(Account& account);
    ~RoomScreen();
    RoomScreen(const RoomScreen&) = delete;
    RoomScreen& operator=(const RoomScreen&) = delete;

    /// Enters by `create`, `join`, `watch` or `learn`. Returns the error if the server refuses.
    [[nodiscard]] std::optional<protocol::Error> enter(protocol::Request request);
    /// Sets the request to resend after a reconnection. Entering a room replaces it with a request to return to that
    /// room.
    void resume_with(std::optional<protocol::Request> request);
    /// Whether `joined` has arrived. The server also sends it unasked, when it pairs the user with an opponent.
    [[nodiscard]] bool entered() const { return !room_.empty(); }

    /// Runs a command, such as `line`, in the room that has been entered.
    void run_command(const std::string& line) { commands_.run(line); }
    void add_to_help(Lines lines) { commands_.add_to_help(std::move(lines)); }
    void add_command(ExtraCommand command) { commands_.add(std::move(command)); }
    void set_remark(std::function<std::string()> remark) { panel_.set_remark(std::move(remark)); }
    void set_question(std::string text) { panel_.set_question(std::move(text)); }
    /// Sets what to do once the end of a game has been shown.
    void after_each_game(std::function<void()> action) { after_game_ = std::move(action); }
    /// The score, the result and the game's link.
    [[nodiscard]] Lines summary() const { return panel_.summary(); }
    /// Runs until the user quits or the room closes. With piped input, runs until the game ends.
    void run(Mode mode = Mode::playing);
    [[nodiscard]] bool won() const;
    [[nodiscard]] bool quit() const { return input_ended_ || commands_.has_quit(); }
    [[nodiscard]] const std::string& room() const { return room_; }
    /// Also passes every event to `listener`, including events that are not about this room.
    void share_events(Session::Handler listener) { listener_ = std::move(listener); }
    [[nodiscard]] bool is_table() const { return model_.state() && model_.state()->table; }

private:
    void on_event(const protocol::Message& message);
    void report_match();
    void report_daily();
    /// Fetches what a new state does not include: the evaluation, any skipped moves, and the name of a table's last
    /// winner.
    void follow_up(const protocol::State& state);
    void invite(const protocol::request::Create& options);
    /// Tells the user why they are no longer in the room.
    void close(const std::string& reason);
    void run_at_terminal(Mode mode);
    void run_piped(bool watching);
    void wait_for(const std::function<bool()>& condition);
    void leave();

    Account& account_;
    Session& session_;
    FollowGuard follow_guard_{session_};
    Console& console_;
    RoomModel model_;
    PlainPrinter printer_{console_, model_};
    RoomPanel panel_{model_, console_.style(), table_commands(), {"help   quit"}};
    RoomCommands commands_{account_, model_, printer_, panel_,
                           [this](const protocol::Message& answer) { on_event(answer); }};
    Session::Handler listener_;
    std::function<void()> after_game_ = [] {};
    int last_ended_game_ = 0;
    std::string room_;
    std::optional<protocol::request::Create> created_;  ///< Set from `create` until its answer.
    std::string last_winner_;
    Loop::Clock::time_point next_catch_up_;
    bool input_ended_ = false;
    std::optional<std::string> closed_;  ///< Why the user is no longer in the room.
    /// A game has ended on this screen. Stays true if a rematch begins.
    bool concluded_ = false;
};

}  // namespace marienbad::client
