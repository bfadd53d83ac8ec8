#include "client-cli/commands/arguments.hpp"

namespace marienbad::client {
namespace {

void add_opening_options(CLI::App& cli, protocol::request::OpenTournament& options) {
    cli.add_option("--title", options.title, "Shown on the wall")->type_name("TEXT");
    add_parsed(cli, "--system", options.system, parse_name<protocol::System>, "arena|swiss",
               "Follows from --minutes or --rounds", "arena or swiss");
    add_parsed(cli, "--minutes,--arena", options.minutes, parse_count, "N", "An arena of this length (default: 20)",
               "a number");
    add_parsed(cli, "--rounds,--swiss", options.rounds, parse_count, "N", "A Swiss of this many rounds", "a number");
    add_parsed(cli, "--clock", options.clock, parse_clock, "60+2", "Seconds each game, plus seconds added a move",
               "a clock in seconds such as 60+2");
    const auto parse_seconds = [](const std::string& text) {
        return parse_count(text) ? std::optional{*parse_count(text) * std::int64_t{1000}} : std::nullopt;
    };
    add_parsed(cli, "--starts-in", options.starts_in_ms, parse_seconds, "SECONDS", "Start by itself",
               "a number of seconds");
    add_parsed(cli, "--break", options.break_ms, parse_seconds, "SECONDS",
               "The pause before a player's next pairing (default: 5)", "a number of seconds");
    cli.add_flag("--public", options.is_public, "List it");
    cli.add_flag("--rated", options.rated, "Its matches count for ratings");
    cli.add_flag("--programs", options.programs, "Let programs enter");
}

void open_with_defaults(Account& account, protocol::request::OpenTournament options) {
    options.system = options.rounds ? protocol::System::swiss : options.system;
    auto& length = options.system == protocol::System::swiss ? options.rounds : options.minutes;
    length = length.value_or(options.system == protocol::System::swiss ? 5 : 20);
    options.title = options.title.empty() ? account.name() + "'s tournament" : options.title;
    open_tournament(account, options);
}

}  // namespace

void add_tournament_commands(const Commands& parent) {
    const Commands commands = parent.add_group("tournament", "Open, enter or follow a tournament");
    Arguments& given = *commands.given;
    add_opening_options(*commands.add("open", "Open one, and show its code", open_with_defaults, given.tournament),
                        given.tournament);
    commands.add_listing("list", "The public ones, and yours", list_tournaments);
    const auto add = [&](const char* name, const char* help, auto action) {
        auto* command = commands.add(name, help, action, given.text);
        add_words(command, "CODE_OR_LINK", given.text, "The tournament")->required();
        return command;
    };
    const auto attend = [](bool enter) {
        return [enter](Account& account, const std::string& text) {
            attend_tournament(account, resolve_destination(account, text).room.str(), enter);
        };
    };
    add("join", "Enter, and be taken to each game", attend(true));
    add("watch", "Follow the standings", attend(false));
    add("start", "For the organiser", ask_about<protocol::request::Start>);
    add("stop", "For the organiser: pair nobody more", ask_about<protocol::request::Stop>);
    auto* standings = add("standings", "Print them all", [&given](Account& account, const std::string& text) {
        print_standings(account, resolve_destination(account, text).room.str(), given.format);
    });
    standings->add_flag_callback(
        "--json", [&given] { given.format = Export::json; }, "As JSON");
    standings->add_flag_callback(
        "--csv", [&given] { given.format = Export::csv; }, "For a spreadsheet");
}

}  // namespace marienbad::client
