// The loop that comes back to the lobby, and the lobby's menu for the plain view and for pipes.

#include <algorithm>
#include <functional>
#include <tuple>

#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/menu.hpp"
#include "client-cli/commands/set_up.hpp"
#include "client-cli/screen/listings.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

constexpr std::size_t rooms_offered = 12;

void pick_room(Account& account, bool to_play) {
    auto rooms = fetch_lobby(account);
    std::erase_if(rooms,
                  [&](const auto& room) { return to_play && room.status != protocol::Status::waiting && !room.table; });
    rooms.resize(std::min(rooms.size(), rooms_offered));
    auto cells = render::room_cells(rooms);
    for (std::size_t index = 0; index < cells.size(); ++index) {
        cells[index].insert(cells[index].begin(), std::to_string(index + 1));
    }
    Console& console = account.console();
    console.print(rooms.empty() ? Lines{to_play ? "No public room has a free seat." : "No public rooms are open."}
                                : render::columns(cells));
    std::string answer = console.ask(rooms.empty() ? "A code or a link:" : "A number, a code or a link:");
    if (const auto index = parse_index(answer, rooms.size())) {
        answer = rooms[*index].room;
    }
    if (!answer.empty() && answer != "q") {
        (to_play ? join : watch)(account, answer);
    }
}

std::vector<Choice> fixed_choices(Account& account) {
    const auto show_rules = [&account] {
        account.console().print(render::wrapped(render::rules_text()));
        std::ignore = account.console().interactive() ? account.console().ask("Enter to go back.") : "";
    };
    const auto show_list = [&account](void (*show)(Account&, bool)) {
        return [&account, show] { show(account, false); };
    };
    return {{"1", "bot", "Play the bot", [&] { by_questions::play_bot(account); }},
            {"2", "host", "Host a game for a friend", [&] { by_questions::open_room(account); }},
            {"3", "join", "Join a game", [&] { pick_room(account, true); }},
            {"4", "watch", "Watch a game", [&] { pick_room(account, false); }},
            {"5", "rules", "The rules", show_rules},
            {"6", "match", "Quick game with a stranger",
             [&] { quick_match(account, account.console().confirm("Rated?", false)); }},
            {"7", "learn", "Lessons", [&] { learn(account, ""); }},
            {"8", "history", "Your games", show_list(show_history)},
            {"9", "leaderboard", "Leaderboard", show_list(show_leaderboard)},
            {"t", "tv", "Watch the best live game", [&] { watch_tv(account); }},
            {"o", "table", "Open a standing table, with a bot", [&] { by_questions::open_table(account); }},
            {"u", "tournament", "Tournaments", [&] { pick_tournament(account); }},
            {"p", "player", "Challenge someone, or get your link", [&] { pick_player(account); }},
            {"0", "name", "Your name and devices", [&] { manage_identity(account); }}};
}

/// The user's games, with the keys a to l. Some later letters belong to the fixed choices.
std::vector<Choice> own_games(Account& account) {
    constexpr std::size_t games_offered = 12;
    std::vector<Choice> choices;
    const auto offer = [&](const protocol::OwnRoom& room, const std::string& label) {
        if (choices.size() < games_offered) {
            choices.push_back({std::string(1, static_cast<char>('a' + choices.size())), "resume", label,
                               [&account, code = room.room] { resume(account, code); }});
        }
    };
    const auto games = account.session().ask(protocol::request::Games{});
    for (const auto& room : games.challenges) {
        offer(room, "Answer " + render::challenge(room));
    }
    for (const auto& room : games.rooms) {
        const bool seated =
            std::ranges::count(render::people(room.players), account.session().user_id(), &protocol::Person::id) > 0;
        if (!seated || room.status != protocol::Status::finished || room.days_per_move > 0) {
            offer(room, (seated ? "Resume " : "Your table ") + render::own_room(room));
        }
    }
    return choices;
}

std::function<void()> pick_in_plain_lobby(Account& account) {
    Console& console = account.console();
    const auto profile = account.session().ask(protocol::request::Profile{});
    account.session().follow_inbox();
    Menu menu{.choices = own_games(account), .way_out = "Quit"};
    std::ranges::copy(fixed_choices(account), std::back_inserter(menu.choices));
    if (console.interactive()) {  // The piped menu stays as released, because programs read it.
        menu.choices.insert(menu.choices.end() - 1,
                            {"x", "daily", "The board of the day", [&] { play_daily(account, false); }});
    }
    menu.interpret = [&account](const std::string& line) -> std::function<void()> {
        return holds_code(line) ? std::function<void()>([&account, line] { join(account, line); }) : nullptr;
    };
    console.print({"",
                   console.style().bold("M A R I E N B A D") + "   " +
                       console.style().dim(render::person(profile.player.name) + " at " + account.place()),
                   ""});
    return pick(console, menu);
}

bool visit_lobby(Account& account) {
    const auto action = account.console().has_screen() ? pick_in_lobby_screen(account) : pick_in_plain_lobby(account);
    if (action) {
        action();
    }
    return action != nullptr;
}

}  // namespace

void lobby(Account& account) {
    if (account.console().has_screen()) {
        account.console().open_screen();
        account.ask_newcomers_name();
    }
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
            account.console().warn(failure.what());
            staying = account.console().has_screen() ||
                      (!account.console().ask("Enter to go back.").starts_with('q') && !account.console().ended());
        }
    }
}

}  // namespace marienbad::client
