#include "client-cli/panels/tv.hpp"

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/room_commands.hpp"
#include "client-cli/commands/set_up.hpp"

namespace marienbad::client {
namespace {

Lines tv_commands() {
    Lines words = table_commands();
    words.insert(words.end(), {"stay", "skip"});
    return words;
}

Lines tv_help() {
    return render::columns({{"skip", "show another game"},
                            {"stay", "stay with this game, and do not move on to the next"},
                            {"bot", "leave, and play the bot"},
                            {}});
}

/// The screen of `marienbad tv`. The server chooses the game to show, and moves the viewer from room to room. While no
/// game is live, it sends the positions of a replay.
class Tv {
public:
    explicit Tv(Account& account) : account_(account), session_(account.session()), console_(account.console()) {
        commands_.add_to_help(tv_help());
        session_.follow([this](const protocol::Message& message) { on_event(message); }, protocol::request::Tv{});
        session_.ask(protocol::request::Tv{});
    }

    /// Runs until the user quits, or throws SwitchScreen if they go on to something else. In a pipe it never returns.
    void run() {
        account_.loop().run_until([&] { return console_.interactive(); });
        const Console::PanelScope panel_scope(console_, panel_);
        while (!commands_.has_quit()) {
            const std::string line = console_.read_line([&] { return printer_.prompt(); }).value_or("quit");
            const auto [first, rest] = split_command(line);
            const std::string word = rest.empty() ? first : "";
            if (word == "skip") {
                skip();
            } else if (!model_.state() && (word == "quit" || word == "q" || word == "exit")) {
                return;
            } else if (!model_.state()) {
                run_between_games(word);
            } else if (word == "stay" || word == "line" || word == "sit") {
                // Someone who wants a seat here must not be taken on to the next game.
                throw SwitchScreen([room = room_, command = word == "stay" ? "" : word](Account& account) {
                    account.console().print("You have left the TV, and stay in this room.");
                    resume(account, room, command);
                });
            } else if (!line.empty()) {
                commands_.interpret(line);
            }
        }
    }

    void unsubscribe() {
        session_.exchange(protocol::request::Tv{{false}});
        leave_room();
        account_.loop().run_until([&] { return session_.idle(); });
    }

private:
    void run_between_games(const std::string& word) {
        if (word == "bot") {
            throw SwitchScreen([](Account& account) { host(account, {.bot = usual_bot_level(account)}); });
        }
        if (word == "stay" && replay_ && !replay_->room.empty()) {
            throw SwitchScreen([shown = *replay_](Account& account) { replay(account, {shown.room, shown.game}); });
        }
        if (word == "help" || word == "?") {
            return console_.show("Help", tv_help());
        }
        console_.warn("No game is live. Type skip for another replay, bot to play the bot, or quit.");
    }

    void skip() {
        protocol::request::Tv request;
        request.next = true;
        session_.send(request, nullptr);
    }

    void leave_room() {
        if (!room_.empty() && !model_.seat()) {
            session_.send(protocol::request::Leave{{room_}}, nullptr);
        }
        room_.clear();
        model_ = RoomModel(session_.user_id());
    }

    void on_event(const protocol::Message& message) {
        visit([&](const auto& event) { show(event); }, message);
        if (const auto* state = get_if<protocol::State>(&message);
            state != nullptr && state->room == room_ && state->turn) {
            commands_.refresh_odds();
        }
    }

    void show(const protocol::Featured& featured) {
        if (!featured.game && !console_.interactive()) {  // A person sees the replay that follows.
            console_.print("No public game is live. To play the bot: " + session_.program() + " host --bot medium");
        }
    }

    void show(const protocol::Joined& joined) {
        replay_.reset();
        if (std::exchange(room_, joined.room) != joined.room) {
            model_ = RoomModel(session_.user_id());
            printer_.forget_chat();
            console_.print({"", "Now showing " + render::code(room_) + "."});
        }
        printer_.show(joined);
    }

    void show(const protocol::Replay& position) {
        if (!console_.interactive()) {  // A script that reads the TV would take a replay's result for a new one.
            return;
        }
        leave_room();
        replay_ = position;
        const Style& style = console_.style();
        console_.print_if_plain({"", style.accent(tv_replay_heading(position))});
        console_.print_if_plain(render::pyramid(position.rules.rows, position.rows, position.last_move, style));
        console_.print_if_plain(tv_replay_caption(position, style));
    }

    void show(const protocol::Closed& closed) {
        if (closed.room == room_ && closed.reason == protocol::CloseReason::removed) {
            skip();
        }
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
    std::optional<protocol::Replay> replay_;
    PlainPrinter printer_{console_, model_};
    RoomPanel room_panel_{model_, console_.style(), tv_commands(), {"skip", "stay in this room", "help   quit"}};
    TvPanel panel_{model_, room_panel_, replay_};
    RoomCommands commands_{account_, model_, printer_, room_panel_,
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
