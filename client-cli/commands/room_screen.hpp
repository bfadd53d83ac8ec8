#pragma once

#include <optional>
#include <utility>

#include "client-cli/connection/account.hpp"
#include "client-cli/panels/room.hpp"
#include "client-cli/screen/plain_printer.hpp"

namespace marienbad::client {

/// A stay in one room, as a player or a spectator: turns what is typed into requests.
class RoomScreen {
public:
    enum class Mode : std::uint8_t {
        playing,
        watching,    ///< Piped input is not read, even if the user has a seat here.
        until_won,   ///< Also ends when the user wins.
        until_over,  ///< Also ends with the match.
    };

    /// From now on the session's events come here.
    explicit RoomScreen(Account& account);
    ~RoomScreen();
    RoomScreen(const RoomScreen&) = delete;
    RoomScreen& operator=(const RoomScreen&) = delete;

    /// Enters by `create`, `join`, `watch` or `learn`. Returns the error if the server refuses.
    [[nodiscard]] std::optional<protocol::Error> enter(protocol::Request request);
    /// Until a room is entered, this is what to ask again after a lost connection.
    void resume_with(protocol::Request request);
    /// Whether `joined` has come, asked for or not.
    [[nodiscard]] bool entered() const { return !room_.empty(); }

    /// Waits for the seat at the table that has been entered.
    void join_waiting_list() { run_command("line"); }
    /// Stays until the user quits or the room closes. With piped input, until the game ends.
    void run(Mode mode = Mode::playing);
    [[nodiscard]] bool won() const;
    [[nodiscard]] bool quit() const { return quitting_; }
    [[nodiscard]] const std::string& room() const { return room_; }
    /// `listener` gets every event too, of this room or not.
    void share_events(Session::Handler listener) { listener_ = std::move(listener); }
    [[nodiscard]] bool is_table() const { return model_.state() && model_.state()->table; }

private:
    void on_event(const protocol::Message& message);
    void report_match();
    /// Asks for what a new state names but does not hold.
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
    /// Each of these is false if the words are not a command of its kind.
    bool try_request_command(const Words& words);
    bool try_person_command(const Words& words);
    bool try_local_command(const Words& words);
    /// The other people here whom `name` could mean.
    [[nodiscard]] std::vector<protocol::Person> people_called(const std::string& name) const;
    /// The id of the one person whom the words name.
    std::optional<std::string> identify(const Words& words);
    void report(const std::string& text);
    void play(const std::string& line);
    /// `done` is what to say if the answer is `ok`.
    void request(protocol::Request request, std::string done = {});
    void refuse(const std::string& reason);

    Account& account_;
    Session& session_;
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
    bool concluded_ = false;                             ///< A game has ended in view, whatever has followed.
    std::optional<std::tuple<int, int, int>> moved_at_;  ///< The game, take-backs and ply of the move last sent.
    std::optional<std::string> piped_failure_;
};

}  // namespace marienbad::client
