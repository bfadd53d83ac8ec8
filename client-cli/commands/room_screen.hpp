#pragma once

#include <optional>
#include <utility>

#include "client-cli/connection/account.hpp"
#include "client-cli/panels/room.hpp"
#include "client-cli/screen/plain_printer.hpp"

namespace marienbad::client {

/// The screen for one room, for a player or a spectator. It shows the room's events, and turns typed commands into
/// requests.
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

    /// Joins the waiting list of the table that has been entered.
    void join_waiting_list() { run_command("line"); }
    /// Runs until the user quits or the room closes. With piped input, runs until the game ends.
    void run(Mode mode = Mode::playing);
    [[nodiscard]] bool won() const;
    [[nodiscard]] bool quit() const { return quitting_; }
    [[nodiscard]] const std::string& room() const { return room_; }
    /// Also passes every event to `listener`, including events that are not about this room.
    void share_events(Session::Handler listener) { listener_ = std::move(listener); }
    [[nodiscard]] bool is_table() const { return model_.state() && model_.state()->table; }

private:
    void on_event(const protocol::Message& message);
    void report_match();
    /// Fetches what a new state does not include: the evaluation, any skipped moves, and the name of a table's last
    /// winner.
    void follow_up(const protocol::State& state);
    void print_invitation();
    void run_at_terminal(Mode mode);
    void run_piped(bool watching);
    void wait_for(const std::function<bool()>& condition);
    void leave();

    // room_commands.cpp
    [[nodiscard]] static Lines commands();
    void run_command(const std::string& line);
    bool confirm_resignation();
    /// Each of these three returns false if it does not know the command.
    bool try_request_command(const Words& words);
    bool try_person_command(const Words& words);
    bool try_local_command(const Words& words);
    /// The other people here whom `name` could mean.
    [[nodiscard]] std::vector<protocol::Person> people_called(const std::string& name) const;
    /// The id of the person whom the command names. If there is not exactly one, tells the user and returns nothing.
    std::optional<std::string> identify(const Words& words);
    void report(const std::string& text);
    void play(const std::string& line);
    /// Sends a request, and prints the answer when it arrives. `done` is the text to print for a plain `ok`.
    void request(protocol::Request request, std::string done = {});
    void refuse(const std::string& reason);

    Account& account_;
    Session& session_;
    FollowGuard follow_guard_{session_};
    Console& console_;
    RoomModel model_;
    PlainPrinter printer_{console_, model_};
    RoomPanel panel_{&model_, console_.style(), commands(), "say TEXT   help   quit"};
    Session::Handler listener_;
    std::string room_;
    bool inviting_ = false;
    bool evaluating_ = false;  ///< The user wants to see who stands to win.
    std::string last_winner_;
    Loop::Clock::time_point next_catch_up_;
    bool quitting_ = false;
    bool closed_ = false;
    /// A game has ended on this screen. Stays true if a rematch begins.
    bool concluded_ = false;
    std::optional<std::tuple<int, int, int>> moved_at_;  ///< The game, take-backs and ply of the move last sent.
    std::optional<std::string> piped_failure_;
};

}  // namespace marienbad::client
