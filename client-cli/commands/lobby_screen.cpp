#include <algorithm>
#include <map>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/set_up.hpp"
#include "client-cli/panels/lobby.hpp"
#include "client-cli/screen/tournament_text.hpp"

namespace marienbad::client {
namespace {

using Action = std::function<void()>;

/// The lobby on the full screen. It follows the lobby feed and the inbox for as long as it exists.
class LobbyScreen {
public:
    explicit LobbyScreen(Account& account)
        : account_(account), session_(account.session()), console_(account.console()) {
        add_entries();
        session_.follow_inbox();
        session_.inbox().set_listed(true);
        const auto take = [this](const protocol::Message& message) { on_event(message); };
        session_.follow(take, protocol::request::Lobby{});
        session_.send(protocol::request::Lobby{}, take);
        contents_.heading =
            render::person(session_.ask(protocol::request::Profile{}).player.name) + " at " + account.place();
        keep_tournaments_fresh();
    }
    ~LobbyScreen() {
        session_.inbox().set_listed(false);
        session_.send(protocol::request::Lobby{{false}}, nullptr);
    }
    LobbyScreen(const LobbyScreen&) = delete;
    LobbyScreen& operator=(const LobbyScreen&) = delete;

    Action run() {
        LobbyPanel panel(contents_, session_.inbox());
        const Console::PanelScope panel_scope(console_, panel);
        for (;;) {
            const std::string line = console_.read_line([] { return "> "; }).value_or("quit");
            const Words words = split_command(line);
            if (words.first == "quit" || words.first == "q" || words.first == "exit") {
                return nullptr;
            }
            if (Action action = action_for(line.substr(line.starts_with('/') ? 1 : 0))) {
                return action;
            }
            if (words.first == "help" || words.first == "rules" || words.first == "5") {
                console_.show("Help", help());
            } else if (!line.empty() && words.first != "dismiss") {  // Any line dismisses the news that was in view.
                const auto meant = likely_meant(words.first, panel.words());
                console_.warn(meant ? "Did you mean " + *meant + "?"
                                    : "That is not a command, a room's code or a link. Press ? for help.");
            }
        }
    }

private:
    /// The actions outlive this object, so they refer only to the account.
    void add_entries() {
        Account& account = account_;
        const auto add = [&](const char* key, const char* word, const char* plain_key, std::string label,
                             const Action& action) {
            contents_.entries.push_back({key, word, std::move(label)});
            actions_[key] = actions_[word] = actions_[plain_key] = action;
        };
        const auto with = [&](void (*command)(Account&)) { return [&account, command] { command(account); }; };
        const auto by_code = [&](void (*enter)(Account&, const std::string&)) {
            return [&account, enter] { enter(account, account.console().ask("Type or paste a code or a link:")); };
        };
        const auto level = usual_bot_level(account);
        add("b", "bot", "1", "Play the " + std::string(name_of(level)) + " bot",
            [&account, level] { host(account, {.bot = level}); });
        add("n", "host", "2", "New room", with(by_form::open_room));
        add("j", "join", "3", "Join by code or link", by_code(join));
        add("t", "tv", "t", "Watch the live game", with(watch_tv));
        add("m", "match", "6", "Play a stranger",
            [&account] { quick_match(account, account.console().confirm("Play a rated match of two games?", false)); });
        add("d", "daily", "d", "The board of the day", [&account] { play_daily(account, false); });
        add("o", "table", "o", "Open a table with a bot", with(by_form::open_table));
        add("u", "tournament", "u", "Tournaments", with(pick_tournament));
        add("p", "player", "p", "Challenge a player", with(pick_player));
        add("l", "learn", "7", "Lessons", [&account] { learn(account, ""); });
        add("h", "history", "8", "History", [&account] { show_history(account, false); });
        add("r", "leaderboard", "9", "Rankings", [&account] { show_leaderboard(account, false); });
        add("y", "name", "0", "Your name and devices", with(manage_identity));
        contents_.entries.insert(contents_.entries.end(), {{"?", "help", "Rules and help"}, {"q", "quit", "Quit"}});
        actions_["watch"] = actions_["4"] = by_code(watch);
    }

    [[nodiscard]] Action action_for(const std::string& line) const {
        const Words words = split_command(line);
        Account& account = account_;
        if (const auto found = actions_.find(words.first); found != actions_.end() && words.rest.empty()) {
            return found->second;
        }
        const Words target = split_command(words.rest);
        if (words.first == "replay" || words.first == "resume") {
            return [&account, words, target] {
                words.first == "replay" ? replay(account, {target.first, parse_count(target.rest).value_or(1)})
                                        : resume(account, resolve_destination(account, target.first).room.str());
            };
        }
        if (words.first == "watch" || words.first == "join") {
            return [&account, words] { (words.first == "watch" ? watch : join)(account, words.rest); };
        }
        if (words.first == "dismiss" || !holds_code(line)) {
            return nullptr;
        }
        return [&account, line] { join(account, line); };
    }

    [[nodiscard]] Lines help() const {
        std::vector<Lines> keys{{"Arrows", "move within a pane, and from one to the next; so does Tab"},
                                {"Enter", "open what the cursor is on; so does a click"},
                                {"w", "watch the room that the cursor is on, or one by its code"}};
        for (const LobbyContents::Entry& entry : contents_.entries) {
            keys.push_back({entry.key, entry.label});
        }
        keys.push_back({"/", "type a command or a room's code; or just paste the code"});
        keys.push_back({"Shift", "hold it to select text while clicks choose things"});
        Lines lines = render::columns(keys);
        lines.insert(lines.begin(), {render::rules_text(), ""});
        return lines;
    }

    void on_event(const protocol::Message& message) {
        if (const auto* list = get_if<protocol::Rooms>(&message)) {
            contents_.rooms = list->rooms;
        } else if (const auto* featured = get_if<protocol::Featured>(&message)) {
            contents_.live_game = featured->game;
        } else if (const auto* all = get_if<protocol::request::Tournaments::Reply>(&message)) {
            contents_.tournaments = all->tournaments;
        }
    }

    /// Tournaments are not in the lobby feed.
    void keep_tournaments_fresh() {
        if (session_.online()) {
            session_.send(protocol::request::Tournaments{},
                          [this](const protocol::Message& answer) { on_event(answer); });
        }
        account_.loop().after(std::chrono::seconds{30}, [this, alive = std::weak_ptr(alive_)] {
            if (!alive.expired()) {
                keep_tournaments_fresh();
            }
        });
    }

    Account& account_;
    Session& session_;
    Console& console_;
    FollowGuard follow_guard_{session_};
    LobbyContents contents_;
    std::map<std::string, Action> actions_;  ///< By key, by word, and by the key that the plain lobby has for it.
    std::shared_ptr<bool> alive_ = std::make_shared<bool>();
};

}  // namespace

std::function<void()> pick_in_lobby_screen(Account& account) {
    try {
        return LobbyScreen(account).run();
    } catch (const Failure& failure) {
        throw Fatal(failure.what());  // Any other Failure leads back to the lobby, which would fail again.
    }
}

}  // namespace marienbad::client
