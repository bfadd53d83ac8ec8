#include "client-cli/commands/arguments.hpp"
#include "client-cli/screen/tournament_text.hpp"

namespace marienbad::client {
namespace {

using protocol::request::EditTournament;
using protocol::request::TournamentTerms;

/// Adds --NAME and --no-NAME. The value stays empty if neither is given.
void add_switch(CLI::App& cli, const std::string& name, std::optional<bool>& value, const char* help) {
    const auto set = [&value](std::int64_t count) { value = count > 0; };
    cli.add_flag_function("--" + name + ",!--no-" + name, set, help);
}

void add_board_options(CLI::App& cli, TournamentTerms& terms, Arguments::RuleOptions& rules) {
    add_parsed(cli, "--rows", rules.rows, parse_rows, "1,3,5,7", "Play every game on this board",
               "a list of rows such as 1,3,5,7");
    add_parsed(cli, "--last", rules.last, parse_name<protocol::LastItem>, "loses|wins",
               "Whether taking the last stick wins or loses (default: loses)", "loses or wins");
    add_parsed(cli, "--max-take", rules.max_take, parse_count, "N", "The most that one move may take", "a number");
    add_parsed(cli, "--board-size", terms.board_size, parse_name<protocol::BoardSize>, "small|medium|large",
               "Or give each pairing a random board (default: large)", "small, medium or large")
        ->excludes("--rows");
}

void add_term_options(CLI::App& cli, Arguments& given) {
    EditTournament& options = given.tournament;
    TournamentTerms& terms = options;
    const auto set_title = [&options](const std::string& title) { options.title = title; };
    cli.add_option_function<std::string>("--title", set_title, "Shown on the wall")->type_name("TEXT");
    add_parsed(cli, "--system", terms.system, parse_name<protocol::System>, "arena|swiss",
               "Follows from --minutes or --rounds", "arena or swiss");
    add_parsed(cli, "--minutes,--arena", terms.minutes, parse_count, "N", "An arena of this length (default: 20)",
               "a number");
    add_parsed(cli, "--rounds,--swiss", terms.rounds, parse_count, "N", "A Swiss of this many rounds", "a number");
    add_parsed(cli, "--clock", terms.clock, parse_clock, "60+2", "Seconds each game, plus seconds added a move",
               "a clock in seconds such as 60+2");
    cli.add_flag_callback(
           "--no-clock", [&terms] { terms.no_clock = true; }, "Let the players take their time")
        ->excludes("--clock");
    add_board_options(cli, terms, given.rules);
    const auto parse_seconds = [](const std::string& text) {
        return parse_count(text) ? std::optional{*parse_count(text) * std::int64_t{1000}} : std::nullopt;
    };
    add_parsed(cli, "--starts-in", terms.starts_in_ms, parse_seconds, "SECONDS", "Start by itself",
               "a number of seconds");
    add_parsed(cli, "--break", terms.break_ms, parse_seconds, "SECONDS",
               "The pause before a player's next pairing (default: 5)", "a number of seconds");
    add_switch(cli, "public", options.is_public, "List it");
    add_switch(cli, "rated", terms.rated, "Its matches count for ratings");
    add_switch(cli, "programs", terms.programs, "Let programs enter");
    add_switch(cli, "chat", options.chat, "Allow chat in its games, which is the default");
}

/// Without --rows, the other rules apply to the boards that the tournament has so far, which `before` describes.
EditTournament with_rules(const Arguments& given, const protocol::TournamentSummary& before) {
    EditTournament options = given.tournament;
    TournamentTerms& terms = options;
    const auto& [rows, last, max_take] = given.rules;
    if (rows || last || max_take) {
        const protocol::Rules earlier = before.rules.value_or(protocol::Rules{});
        terms.rules = {rows.value_or(terms.board_size ? protocol::Rules{}.rows : earlier.rows),
                       last.value_or(earlier.last), max_take ? max_take : earlier.max_take};
        terms.board_size = rows || terms.board_size ? terms.board_size : before.board_size;
    }
    return options;
}

void edit_tournament(Account& account, const std::string& code, const Arguments& given) {
    EditTournament options = with_rules(given, account.session().ask(protocol::request::Standings{{code}}));
    options.tournament = code;
    if (options.rounds || options.minutes) {
        options.system = options.rounds ? protocol::System::swiss : protocol::System::arena;
    }
    if (protocol::to_json(options) == protocol::to_json(EditTournament{{code}})) {
        throw Failure("Say what to change, such as --title or --rounds.");
    }
    account.session().ask(options);
    const auto edited = account.session().ask(protocol::request::Standings{{code}});
    account.console().print(protocol::printable(edited.title) + ": " + render::terms(edited));
}

void add_export_flags(CLI::App& command, Export& format) {
    command.add_flag_callback(
        "--json", [&format] { format = Export::json; }, "As JSON");
    command.add_flag_callback(
        "--csv", [&format] { format = Export::csv; }, "For a spreadsheet");
}

CLI::Option* add_entrant(CLI::App* command, std::string& whom) {
    return command->add_option("--player", whom, "An entrant's name or id, or their place")->type_name("NAME");
}

}  // namespace

void add_tournament_commands(const Commands& parent) {
    const Commands commands = parent.add_group("tournament", "Open, enter or follow a tournament");
    Arguments& given = *commands.given;
    const auto open = [&given](Account& account) {
        open_tournament(account, with_rules(given, {.board_size = protocol::BoardSize::large}));
    };
    add_term_options(*commands.add("open", "Open one, and show its code", open), given);
    commands.add_listing("list", "The public ones, and yours", list_tournaments);
    // `action` is given the account, the tournament's code and then `fields`.
    const auto add = [&](const char* name, const char* help, auto action, auto&... fields) {
        const auto run = [action, &fields...](Account& account, const std::string& text) {
            action(account, resolve_destination(account, text).room.str(), fields...);
        };
        auto* command = commands.add(name, help, run, given.text);
        add_words(command, "CODE_OR_LINK", given.text, "The tournament")->required();
        return command;
    };
    const auto attend = [](bool enter) {
        return [enter](Account& account, const std::string& code) { attend_tournament(account, code, enter); };
    };
    add("join", "Enter, and be taken to each game", attend(true));
    add("watch", "Follow the standings", attend(false));
    add_export_flags(*add("standings", "Print them all", print_standings, given.format), given.format);
    auto* games = add("games", "Print its finished games, with their mistakes", print_tournament_games, given.entrant,
                      given.format);
    add_entrant(games, given.entrant);
    add_export_flags(*games, given.format);

    add("start", "For the organiser", ask_about<protocol::request::Start>);
    const auto stop = [](Account& account, const std::string& code, bool now) {
        account.session().ask(protocol::request::Stop{{code}, {}, now});
    };
    add("stop", "For the organiser: pair nobody more", stop, given.flag)
        ->add_flag("--now", given.flag, "Also end the matches under way");
    auto* edit = add("edit", "For the organiser: change its terms before the start, or its title or chat",
                     edit_tournament, given);
    add_term_options(*edit, given);
    edit->add_flag("--unscheduled", given.tournament.unscheduled, "Cancel --starts-in");
    auto* rename = add("rename", "For the organiser: give an entrant another name in it", rename_entrant, given.entrant,
                       given.new_name);
    add_entrant(rename, given.entrant)->required();
    rename->add_option("--to", given.new_name, "The new name (default: their own)")->type_name("NAME");
    auto* end = add("end", "For the organiser: end an entrant's match", end_pairing, given.entrant, given.flag);
    add_entrant(end, given.entrant)->required();
    end->add_flag("--forfeit", given.flag, "Their opponent wins its unfinished games");
    add_entrant(add("remove", "For the organiser: take an entrant out for good", remove_entrant, given.entrant),
                given.entrant)
        ->required();
}

}  // namespace marienbad::client
