#pragma once

#include <optional>
#include <tuple>
#include <utility>

#include "client-cli/commands/odds.hpp"
#include "client-cli/connection/account.hpp"
#include "client-cli/panels/room.hpp"
#include "client-cli/screen/intent.hpp"
#include "client-cli/screen/plain_printer.hpp"

namespace marienbad::client {

[[nodiscard]] Lines room_invitation(Account& account, const std::string& room);

/// A command that only some screens have, such as a lesson's `answer`.
struct ExtraCommand {
    std::string word;
    std::string help;
    std::function<void()> run;
};

/// Carries out what is typed in a room: moves, chat and commands. The room's model must have a state.
class RoomCommands {
public:
    /// `on_event` is given the answers that are also events of the room, such as `joined`.
    RoomCommands(Account& account, RoomModel& model, PlainPrinter& printer, RoomPanel& panel, Session::Handler on_event)
        : account_(account),
          session_(account.session()),
          console_(account.console()),
          model_(model),
          printer_(printer),
          panel_(panel),
          on_event_(std::move(on_event)) {}

    /// For a line that a person has typed. It is chat, unless it is a move or a command, or looks like an attempt at
    /// one.
    void interpret(const std::string& line);
    /// For a line that can only be a move or a command.
    void run(const std::string& line);
    /// Reports a command that failed. A person can try again. A script cannot react, so the failure ends its run.
    void refuse(const std::string& reason);
    /// Asks who stands to win, if the user has turned that on.
    void refresh_odds() { odds_.refresh(); }
    /// Puts `lines` at the top of the help.
    void add_to_help(Lines lines) { help_ = std::move(lines); }
    void add(ExtraCommand command);

    [[nodiscard]] bool has_quit() const { return has_quit_; }
    [[nodiscard]] const std::optional<std::string>& piped_failure() const { return piped_failure_; }
    /// Whether a move has been sent for the current position.
    [[nodiscard]] bool has_moved() const { return moved_at_ == position(); }

private:
    using Position = std::tuple<int, int, int>;  ///< The game, the take-backs and the ply.

    [[nodiscard]] const std::string& room() const { return model_.state().value().room; }
    [[nodiscard]] Position position() const;
    /// Refuses the line that is being run, and leaves it where it was typed, to be corrected.
    void hand_back(const std::string& reason);
    [[nodiscard]] std::string how_to_chat() const;
    bool confirm_resignation();
    void say(const std::string& text);
    /// Each of these four returns false if it does not know the command.
    bool try_request_command(const Words& words);
    bool try_person_command(const Words& words);
    bool try_table_command(const Words& words);
    bool try_local_command(const Words& words);
    /// The other people here whom `name` could mean.
    [[nodiscard]] std::vector<protocol::Person> people_called(const std::string& name) const;
    /// The id of the person whom the command names. If there is not exactly one, tells the user and returns nothing.
    std::optional<std::string> identify(const Words& words);
    void report(const std::string& text);
    void play(const std::string& line);
    /// Sends a request, and shows the answer when it arrives. `done` is the text to print for a plain `ok`.
    void request(protocol::Request request, std::string done = {});

    Account& account_;
    Session& session_;
    Console& console_;
    RoomModel& model_;
    PlainPrinter& printer_;
    RoomPanel& panel_;
    Session::Handler on_event_;
    Lines help_;
    std::vector<ExtraCommand> extras_;
    std::string line_;  ///< The line that is being run, as it was typed.
    Odds odds_{session_, console_, model_};
    bool has_quit_ = false;
    std::optional<Position> moved_at_;
    std::optional<std::string> piped_failure_;
};

}  // namespace marienbad::client
