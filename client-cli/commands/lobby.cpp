#include <algorithm>
#include <functional>
#include <span>
#include <tuple>

#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"

namespace marienbad::client {
namespace {

constexpr std::size_t rooms_offered = 12;
/// Their keys are the letters before q.
constexpr std::size_t games_offered = 12;

struct Choice {
    std::string key;
    std::string word;  ///< Works in place of the key.
    std::string label;
    std::function<void()> action;
};

/// Shows a menu and does what is chosen. False if the user leaves it.
bool choose(Console& console, const std::vector<Choice>& choices, const std::string& way_out) {
    std::vector<Lines> cells;
    cells.reserve(choices.size() + 1);
    for (const Choice& choice : choices) {
        cells.push_back({choice.key, choice.label});
    }
    cells.push_back({"q", way_out});
    console.print(render::columns(cells));
    for (;;) {
        const std::string answer = lowered(console.ask("Choose:"));
        if (console.ended() || answer == "q" || answer == "quit" || answer == "exit") {
            return false;
        }
        const auto chosen = std::ranges::find_if(
            choices, [&](const Choice& choice) { return answer == choice.key || answer == choice.word; });
        if (chosen != choices.end()) {
            chosen->action();
            return true;
        }
        console.print("Type the number or letter in front of a choice.");
    }
}

/// Asks until `parse` accepts the answer. Empty if the input ends first.
template <class Parse>
auto ask_for(Console& console, const std::string& question, const std::string& usual, Parse parse) {
    for (;;) {
        auto value = parse(lowered(console.ask(question, usual)));
        if (value || console.ended()) {
            return value;
        }
        console.print("That will not do. Enter alone means " + usual + ".");
    }
}

void play_bot(Account& account) {
    const auto parse_level = [](const std::string& word) -> std::optional<protocol::BotLevel> {
        const auto names = names_of(protocol::BotLevel{});
        const auto* found =
            std::ranges::find_if(names, [&](std::string_view name) { return !word.empty() && name.starts_with(word); });
        return found == names.end() ? std::nullopt : protocol::from_name<protocol::BotLevel>(*found);
    };
    if (const auto level = ask_for(account.console(), "easy, medium, hard or perfect?", "medium", parse_level)) {
        host(account, {.bot = level});
    }
}

void host_room(Account& account) {
    Console& console = account.console();
    protocol::request::Create wish{.is_public = console.confirm("List it in public?", false)};
    if (console.confirm("Change the rules, or add a clock?", false)) {
        wish.rules.rows = ask_for(console, "Rows:", "1,3,5,7", parse_rows).value_or(wish.rules.rows);
        wish.rules.last =
            ask_for(console, "Whoever takes the last match:", "loses", protocol::from_name<protocol::LastItem>)
                .value_or(wish.rules.last);
        if (const int cap = ask_for(console, "Most to take in a move, 0 for any:", "0", parse_count).value_or(0);
            cap > 0) {
            wish.rules.max_take = cap;
        }
        if (const auto clock = ask_for(console, "Clock in seconds, such as 60+2, 0 for none:", "0", parse_clock);
            clock && clock->initial_ms > 0) {
            wish.clock = clock;
        }
    }
    if (!console.ended()) {
        host(account, wish);
    }
}

void pick_room(Account& account, bool to_play) {
    auto rooms = fetch_rooms(account, 1);
    std::erase_if(rooms, [&](const auto& room) { return to_play && room.status != protocol::Status::waiting; });
    rooms.resize(std::min(rooms.size(), rooms_offered));
    auto cells = render::room_cells(rooms);
    for (std::size_t index = 0; index < cells.size(); ++index) {
        cells[index].insert(cells[index].begin(), std::to_string(index + 1));
    }
    Console& console = account.console();
    console.print(rooms.empty() ? Lines{to_play ? "No public room has a free seat." : "No public rooms are open."}
                                : render::columns(cells));
    std::string answer = console.ask(rooms.empty() ? "A code or a link:" : "A number, a code or a link:");
    if (const int number = parse_count(answer).value_or(0); number >= 1 && number <= std::ssize(rooms)) {
        answer = rooms[static_cast<std::size_t>(number - 1)].room;
    }
    if (!answer.empty() && answer != "q") {
        (to_play ? join : watch)(account, answer);
    }
}

void manage_identity(Account& account) {
    Console& console = account.console();
    choose(console,
           {{"1", "rename", "Change your name", [&] { account.rename(console.ask("Name:", account.name())); }},
            {"2", "link", "Get a code for another device", [&] { account.offer_link_code(); }},
            {"3", "code", "Enter a code from another device", [&] { account.redeem_link_code(console.ask("Code:")); }},
            {"4", "sign-out", "Sign other devices out", [&] { account.sign_out_others(); }},
            {"5", "delete", "Delete your identity", [&] { account.delete_identity(false); }}},
           "Back");
}

bool visit_lobby(Account& account) {
    Console& console = account.console();
    const auto profile = account.session().ask(protocol::request::Profile{});
    console.print({"",
                   fmt::format("{}   {}", console.style().bold("M A R I E N B A D"),
                               console.style().dim(render::person(profile.player.name) + " at " +
                                                   account.session().server().authority())),
                   ""});
    std::vector<Choice> choices;
    for (const auto* rooms : {&profile.unfinished, &profile.hosting}) {
        for (const auto& room : std::span(*rooms).first(std::min(rooms->size(), games_offered - choices.size()))) {
            const bool mine =
                room.turn && room.players.at(static_cast<std::size_t>(*room.turn)).value_or(protocol::Player{}).id ==
                                 profile.player.id;
            choices.push_back(
                {std::string(1, static_cast<char>('a' + choices.size())), "resume",
                 fmt::format("{} {}: {} v {}, at {}{}", rooms == &profile.hosting ? "Your table" : "Resume",
                             render::code(room.room), render::player(room.players, 0), render::player(room.players, 1),
                             render::rows(room.rows), mine ? ", your move" : ""),
                 [&account, code = room.room] { resume(account, code); }});
        }
    }
    const auto show_rules = [&] {
        console.print(render::rules_page());
        std::ignore = console.interactive() ? console.ask("Enter to go back.") : "";
    };
    choices.insert(choices.end(), {{"1", "bot", "Play the bot", [&] { play_bot(account); }},
                                   {"2", "host", "Host a game for a friend", [&] { host_room(account); }},
                                   {"3", "join", "Join a game", [&] { pick_room(account, true); }},
                                   {"4", "watch", "Watch a game", [&] { pick_room(account, false); }},
                                   {"5", "rules", "The rules", show_rules},
                                   {"6", "match", "Quick match with a stranger",
                                    [&] { quick_match(account, console.confirm("Rated?", false)); }},
                                   {"7", "learn", "Lessons", [&] { learn(account, ""); }},
                                   {"8", "history", "Your games", [&] { show_history(account, false); }},
                                   {"9", "leaderboard", "Leaderboard", [&] { show_leaderboard(account, false); }},
                                   {"0", "name", "Your name and devices", [&] { manage_identity(account); }}});
    return choose(console, choices, "Quit");
}

}  // namespace

void lobby(Account& account) {
    std::ignore = account.session();
    for (bool staying = true; staying;) {
        try {
            run_until_done(account,
                           [&](Account& same) { staying = visit_lobby(same) && same.console().interactive(); });
        } catch (const Fatal&) {
            throw;
        } catch (const Failure& failure) {
            if (!account.console().interactive()) {
                throw;
            }
            account.console().print(account.console().style().accent(failure.what()));
            staying = !account.console().ask("Enter to go back.").starts_with('q') && !account.console().ended();
        }
    }
}

}  // namespace marienbad::client
