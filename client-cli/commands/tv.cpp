#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/room_commands.hpp"
#include "client-cli/commands/set_up.hpp"

namespace marienbad::client {
namespace {

Lines tv_commands() {
    Lines words = table_commands();
    words.insert(words.end(), {"stay"});
    return words;
}

/// The screen of `marienbad tv`. The server chooses the game to show, and moves the viewer from room to room.
class Tv {
public:
    explicit Tv(Account& account) : account_(account), session_(account.session()), console_(account.console()) {
        commands_.add_to_help(render::columns({{"stay", "stay in this room, and do not move on to the next game"},
                                               {"bot", "leave, and play the bot"},
                                               {}}));
        session_.follow([this](const protocol::Message& message) { on_event(message); }, protocol::request::Tv{});
        session_.ask(protocol::request::Tv{});
    }

    /// Runs until the user quits, or throws SwitchScreen if they go on to something else. In a pipe it never returns.
    void run() {
        account_.loop().run_until([&] { return console_.interactive(); });
        const Console::PanelScope panel_scope(console_, panel_);
        while (!commands_.has_quit()) {
            const std::string line = console_.read_line([&] { return printer_.prompt(); }).value_or("quit");
            const auto [word, rest] = split_command(line);
            if (word == "bot" && rest.empty()) {
                throw SwitchScreen([](Account& account) { host(account, {.bot = usual_bot_level(account)}); });
            }
            if (!model_.state()) {
                if (word == "quit" || word == "q" || word == "exit") {
                    return;
                }
                console_.warn("No game is on. Type bot to play the bot, or quit.");
            } else if ((word == "stay" || word == "line" || word == "sit") && rest.empty()) {
                // Someone who wants a seat here must not be taken on to the next game.
                throw SwitchScreen([room = room_, command = word == "stay" ? "" : word](Account& account) {
                    resume(account, room, command);
                });
            } else if (!line.empty()) {
                commands_.interpret(line);
            }
        }
    }

    void unsubscribe() {
        session_.exchange(protocol::request::Tv{{false}});
        if (!room_.empty() && !model_.seat()) {
            session_.exchange(protocol::request::Leave{{room_}});
        }
    }

private:
    void on_event(const protocol::Message& message) {
        visit([&](const auto& event) { show(event); }, message);
        if (const auto* state = get_if<protocol::State>(&message);
            state != nullptr && state->room == room_ && state->turn) {
            commands_.refresh_odds();
        }
    }

    void show(const protocol::Featured& featured) {
        if (!featured.game) {
            console_.print(console_.interactive() ? "No public game is live. Wait for one, or type bot to play the bot."
                                                  : "No public game is live. To play the bot: " + session_.program() +
                                                        " host --bot medium");
        }
    }

    void show(const protocol::Joined& joined) {
        if (std::exchange(room_, joined.room) != joined.room) {
            model_ = RoomModel(session_.user_id());
            printer_.forget_chat();
            console_.print({"", "Now showing " + render::code(room_) + "."});
        }
        printer_.show(joined);
    }

    void show(const auto& event) {
        if constexpr (requires { printer_.show(event); }) {
            if (!room_.empty() && event.room == room_) {
                printer_.show(event);
            }
        }
    }

    Account& account_;
    Session& session_;
    Console& console_;
    FollowGuard follow_guard_{session_};
    std::string room_;
    RoomModel model_{session_.user_id()};
    PlainPrinter printer_{console_, model_};
    RoomPanel panel_{model_, console_.style(), tv_commands(), {"stay in this room", "help   quit"}};
    RoomCommands commands_{account_, model_, printer_, panel_,
                           [this](const protocol::Message& answer) { on_event(answer); }};
};

}  // namespace

void watch_tv(Account& account) {
    Tv tv(account);
    try {
        tv.run();
    } catch (const SwitchScreen&) {
        tv.unsubscribe();
        throw;
    }
    tv.unsubscribe();
}

}  // namespace marienbad::client
