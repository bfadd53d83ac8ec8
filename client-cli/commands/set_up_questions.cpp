#include <algorithm>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/menu.hpp"
#include "client-cli/commands/set_up.hpp"

namespace marienbad::client::by_questions {
namespace {

std::optional<protocol::BotLevel> ask_level(Console& console) {
    const auto parse_level = [](const std::string& word) -> std::optional<protocol::BotLevel> {
        const auto names = names_of(protocol::BotLevel{});
        const auto* found =
            std::ranges::find_if(names, [&](std::string_view name) { return !word.empty() && name.starts_with(word); });
        return found == names.end() ? std::nullopt : protocol::from_name<protocol::BotLevel>(*found);
    };
    return ask_for(console, "easy, medium, hard or perfect?", "medium", parse_level);
}

void ask_terms(Console& console, protocol::request::Create& options) {
    if (!console.confirm("Change the rules, play a series or by days, or add a clock?", false)) {
        return;
    }
    const auto ask_count = [&](const char* question) {
        const int count = ask_for(console, question, "0", parse_count).value_or(0);
        return count > 0 ? std::optional{count} : std::nullopt;
    };
    options.rules.rows = ask_for(console, "Rows:", "1,3,5,7", parse_rows).value_or(options.rules.rows);
    options.rules.last =
        ask_for(console, "Whoever takes the last stick:", "loses", protocol::from_name<protocol::LastItem>)
            .value_or(options.rules.last);
    options.rules.max_take = ask_count("Most sticks in one move, 0 for any:");
    const auto clock = ask_for(console, "Clock in seconds, such as 60+2, 0 for none:", "0", parse_clock);
    if (clock && clock->initial_ms > 0) {
        options.clock = clock;
    } else if (options.play) {
        options.days_per_move = ask_count("Days for each move, up to 14, 0 to play now:");
    }
    options.first_to = ask_count("Wins that take the series, 0 for no series:");
}

}  // namespace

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

void open_room(Account& account) {
    Console& console = account.console();
    protocol::request::Create options{.is_public = console.confirm("List it in public?", false)};
    ask_terms(console, options);
    if (!console.ended()) {
        host(account, options);
    }
}

void challenge(Account& account, const std::string& id) {
    protocol::request::Create options{.opponent = id};
    if (account.console().interactive()) {
        ask_terms(account.console(), options);
    }
    host(account, options);
}

void open_tournament(Account& account) {
    Console& console = account.console();
    protocol::request::EditTournament options{{}, {}, console.ask("Title:", account.name() + "'s tournament")};
    protocol::request::TournamentTerms& terms = options;
    terms.system = ask_for(console, "arena or swiss?", "arena", protocol::from_name<protocol::System>);
    if (terms.system == protocol::System::arena) {
        terms.minutes = ask_for(console, "Minutes:", "20", parse_count);
    } else {
        terms.rounds = ask_for(console, "Rounds:", "5", parse_count);
    }
    const auto parse_board = [&](const std::string& text) {
        terms.board_size = protocol::from_name<protocol::BoardSize>(text);
        const auto rows = parse_rows(text);
        terms.rules = rows ? std::optional{protocol::Rules{*rows}} : std::nullopt;
        return terms.board_size || terms.rules;
    };
    ask_for(console, "Rows such as 1,3,5,7, or small, medium or large for random boards:", "medium", parse_board);
    const auto clock = ask_for(console, "Clock in seconds, such as 60+2, 0 for none:", "60+2", parse_clock);
    terms.no_clock = clock && clock->initial_ms == 0;
    terms.clock = *terms.no_clock ? std::nullopt : clock;
    options.is_public = console.confirm("List it in public?", false);
    if (!console.ended()) {
        client::open_tournament(account, options);
    }
}

}  // namespace marienbad::client::by_questions
