#include <algorithm>
#include <functional>
#include <tuple>

#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/lobby_list.hpp"
#include "client-cli/commands/menu.hpp"
#include "client-cli/screen/listings.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

constexpr std::size_t rooms_offered = 12;

std::optional<protocol::BotLevel> ask_level(Console& console) {
    const auto parse_level = [](const std::string& word) -> std::optional<protocol::BotLevel> {
        const auto names = names_of(protocol::BotLevel{});
        const auto* found =
            std::ranges::find_if(names, [&](std::string_view name) { return !word.empty() && name.starts_with(word); });
        return found == names.end() ? std::nullopt : protocol::from_name<protocol::BotLevel>(*found);
    };
    return ask_for(console, "easy, medium, hard or perfect?", "medium", parse_level);
}

void play_bot(Account& account) {
    if (const auto level = ask_level(account.console())) {
        host(account, {.bot = level});
    }
}

void open_table(Account& account) {
    Console& console = account.console();
    const protocol::request::Create options{.is_public = console.confirm("List it in public?", true),
                                            .bot = ask_level(console),
                                            .play = false,
                                            .title = console.ask("Title:", account.name() + "'s table"),
                                            .standing = true};
    if (!console.ended()) {
        host(account, options);
    }
}

void host_room(Account& account) {
    Console& console = account.console();
    protocol::request::Create options{.is_public = console.confirm("List it in public?", false)};
    ask_terms(console, options);
    if (!console.ended()) {
        host(account, options);
    }
}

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

void pick_player(Account& account) {
    account.console().print("Others can challenge you at " + account.player_link(account.session().user_id()));
    if (!fetch_programs(account.session()).empty()) {
        list_programs(account, false);
    }
    if (const std::string whom = account.console().ask("Whom? A name or a link:"); !whom.empty()) {
        show_player(account, whom, false);
    }
}

void manage_identity(Account& account) {
    Console& console = account.console();
    choose(console,
           {{"1", "rename", "Change your name", [&] { account.rename(console.ask("Name:", account.name())); }},
            {"2", "link", "Get a code for another device", [&] { account.offer_link_code(); }},
            {"3", "code", "Enter a code from another device", [&] { account.redeem_link_code(console.ask("Code:")); }},
            {"4", "sign-out", "Sign other devices out", [&] { account.sign_out_others(false); }},
            {"5", "delete", "Delete your identity", [&] { account.delete_identity(false); }},
            {"6", "recovery", "Get a recovery code", [&] { account.offer_recovery_code(); }}});
}

std::vector<Choice> fixed_choices(Account& account) {
    const auto show_rules = [&account] {
        account.console().print(render::rules_page());
        std::ignore = account.console().interactive() ? account.console().ask("Enter to go back.") : "";
    };
    const auto show_list = [&account](void (*show)(Account&, bool)) {
        return [&account, show] { show(account, false); };
    };
    return {{"1", "bot", "Play the bot", [&] { play_bot(account); }},
            {"2", "host", "Host a game for a friend", [&] { host_room(account); }},
            {"3", "join", "Join a game", [&] { pick_room(account, true); }},
            {"4", "watch", "Watch a game", [&] { pick_room(account, false); }},
            {"5", "rules", "The rules", show_rules},
            {"6", "match", "Quick match with a stranger",
             [&] { quick_match(account, account.console().confirm("Rated?", false)); }},
            {"7", "learn", "Lessons", [&] { learn(account, ""); }},
            {"8", "history", "Your games", show_list(show_history)},
            {"9", "leaderboard", "Leaderboard", show_list(show_leaderboard)},
            {"t", "tv", "Watch the best live game", [&] { watch_tv(account); }},
            {"o", "table", "Open a standing table, with a bot", [&] { open_table(account); }},
            {"u", "tournament", "Tournaments", [&] { pick_tournament(account); }},
            {"p", "player", "Challenge someone, or get your link", [&] { pick_player(account); }},
            {"0", "name", "Your name and devices", [&] { manage_identity(account); }}};
}

std::function<void()> pick_in_lobby(Account& account) {
    Console& console = account.console();
    const auto profile = account.session().ask(protocol::request::Profile{});
    LobbyList list(account);
    const auto choices = [&] {
        std::vector<Choice> all = list.choices();
        std::ranges::copy(fixed_choices(account), std::back_inserter(all));
        return all;
    };
    const auto interpret = [&account](const std::string& line) -> std::function<void()> {
        return parse_destination(line) && line.find_first_of("0123456789-/") != std::string::npos
                   ? std::function<void()>([&account, line] { join(account, line); })
                   : nullptr;
    };
    auto action = pick(console, choices(), "Quit",
                       {fmt::format("{}   {}", console.style().bold("M A R I E N B A D"),
                                    console.style().dim(render::person(profile.player.name) + " at " +
                                                        account.session().server().authority())),
                        [&] { return list.is_stale(); }, choices, interpret});
    list.unsubscribe();
    return action;
}

bool visit_lobby(Account& account) {
    const auto action = pick_in_lobby(account);
    if (action) {
        account.console().clear();
        action();
    }
    return action != nullptr;
}

}  // namespace

void lobby(Account& account) {
    if (account.console().has_screen()) {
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
            account.console().print(account.console().style().accent(failure.what()));
            staying = !account.console().ask("Enter to go back.").starts_with('q') && !account.console().ended();
        }
    }
}

}  // namespace marienbad::client
