#include "client-cli/commands/options.hpp"

#include <iostream>

#include <CLI/CLI.hpp>

#include "client-cli/commands/arguments.hpp"
#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/visitors.hpp"

namespace marienbad::client {
namespace {

/// A final number is the game's number, unless the words before it are not a whole code without it.
void read_replay(std::vector<std::string> words, ReplayOptions& options) {
    options.code_or_link = CLI::detail::join(words, " ");
    const auto number = parse_count(words.back());
    words.pop_back();
    if (const std::string rest = CLI::detail::join(words, " "); number && parse_destination(rest)) {
        options.code_or_link = rest;
        options.game = *number;
    }
}

void add_host_options(CLI::App& cli, protocol::request::Create& options) {
    cli.add_flag("--public", options.is_public, "List the room, so that anyone can join or watch");
    add_parsed(cli, "--bot", options.bot, parse_name<protocol::BotLevel>, "LEVEL",
               "Play the bot: easy, medium, hard or perfect", "easy, medium, hard or perfect");
    const auto watch_only = [&options] { options.play = false; };
    cli.add_flag_callback("--watch", watch_only, "Leave your seat open, and watch whoever takes it");
    const auto make_table = [&options] {
        options.standing = true;
        options.play = false;
    };
    cli.add_flag_callback("--standing", make_table, "With --bot: a table for whoever comes, which lasts without you");
    const auto set_title = [&options](const std::string& title) { options.title = title; };
    cli.add_option_function<std::string>("--title", set_title, "Shown in the room and in the list")->type_name("TEXT");
    cli.add_flag("--random-board", options.random_board, "Random rows, as in a rated match");
    add_parsed(cli, "--first", options.first, parse_first, "me|opponent|random", "Who starts (default: random)",
               "me, opponent or random");
    add_parsed(cli, "--rows", options.rules.rows, parse_rows, "1,3,5,7", "Up to 12 rows of up to 99",
               "a list of rows such as 1,3,5,7");
    add_parsed(cli, "--last", options.rules.last, parse_name<protocol::LastItem>, "loses|wins",
               "Whether taking the last stick wins or loses (default: loses)", "loses or wins");
    add_parsed(cli, "--max-take", options.rules.max_take, parse_count, "N", "The most that one move may take",
               "a number");
    add_parsed(cli, "--clock", options.clock, parse_clock, "60+2", "Seconds each, plus seconds added a move; or 5m+3s",
               "a clock such as 60+2, in seconds, or 5m+3s");
    add_parsed(cli, "--days,--days-per-move", options.days_per_move, parse_count, "N",
               "1 to 14 days for each move, in place of a clock", "a number");
    add_parsed(cli, "--first-to", options.first_to, parse_count, "N", "A series, won by the first to win N games",
               "a number");
}

constexpr const char* player_help = "Their link, their id, or the name of a past opponent or a listed player";

constexpr const char* events_help = "Print each event as one line of JSON";

void challenge(Account& account, protocol::request::Create options, const std::string& whom) {
    options.opponent = find_player(account, whom);
    host(account, options);
}

void add_playing_commands(const Commands& commands) {
    Arguments& given = *commands.given;
    add_host_options(*commands.add("host", "Open a room, for a friend or against the bot", host, given.create),
                     given.create);
    const auto join_or_play_now = [](Account& account, const std::string& room, bool now) {
        now ? play_side_game(account, room) : join(account, room);
    };
    auto* joining =
        commands.add("join", "Take a seat in a room, or go back to yours", join_or_play_now, given.text, given.flag);
    add_words(joining, "CODE_OR_LINK", given.text, "The room")->required();
    joining->add_flag("--now", given.flag, "At a standing table: play its bot at once, in a game of your own");
    const auto watch_or_print = [](Account& account, const std::string& room, bool as_json) {
        as_json ? print_room_events(account, room) : watch(account, room);
    };
    auto* watching = commands.add("watch", "Watch a room", watch_or_print, given.text, given.flag);
    add_words(watching, "CODE_OR_LINK", given.text, "The room")->required();
    watching->add_flag("--json", given.flag, events_help);
    commands.add_listing("inbox", "List what needs you now, and results that you have missed", list_inbox);
    commands.add_listing("games", "List your open games and challenges, your turn first", list_games);
    auto* challenging = commands.add("challenge", "Open a room for one player, who is told at once", challenge,
                                     given.create, given.text);
    add_words(challenging, "PLAYER", given.text, player_help)->required();
    add_host_options(*challenging, given.create);
    commands.add_for_room("decline", "Refuse a challenge, or withdraw yours", ask_about<protocol::request::Decline>);
    commands.add_for_room("close", "Close a room that you host", close_room);
    commands.add("rules", "How to play",
                 [](Account& account) { account.console().print(render::wrapped(render::rules_text())); });
    commands
        .add("match", "Play a quick game, or a rated match, against whoever else is waiting", quick_match, given.flag)
        ->add_flag("--rated", given.flag, "Two games from one random board, for a rating");
    commands.add("daily", "Play the board of the day", play_daily, given.flag)
        ->add_flag("--json", given.flag, "Only print the board and how you have done, as JSON");
    commands.add("learn", "Learn the strategy, one lesson at a time", learn, given.text)
        ->add_option("LESSON", given.text, "Its number");
}

void add_public_commands(const Commands& commands) {
    Arguments& given = *commands.given;
    auto* rooms = commands.add("rooms", "List the public rooms", list_rooms, given.status, given.all, given.flag);
    rooms->add_flag("--json", given.flag, "As one JSON array");
    rooms->add_flag("--all", given.all, "Newest first and with the finished ones, as in a pipe");
    add_parsed(*rooms, "--status", given.status, parse_name<protocol::Status>, "waiting|playing|finished", "Only those",
               "waiting, playing or finished");
    const auto show_or_print = [](Account& account, bool as_json) {
        as_json ? print_tv_events(account) : watch_tv(account);
    };
    commands.add("tv", "Watch the best live game, and then the next", show_or_print, given.flag)
        ->add_flag("--json", given.flag, events_help);
    commands.add_listing("programs", "List the programs that are online, which can be challenged", list_programs);
    auto* engine =
        commands.add("engine", "Play as a program: COMMAND reads states and prints moves", run_engine, given.engine);
    auto* against = engine->add_option("--against", given.engine.against,
                                       "Play a run of games and print the result, rather than wait for challenges");
    against->type_name("LEVEL|PLAYER");
    engine->add_option("--games", given.engine.games, "How many")
        ->check(CLI::Range(1, 1'000'000).description(""))
        ->needs(against)
        ->type_name("N")
        ->capture_default_str();
    engine->add_option("--tournament", given.engine.tournament, "Enter this one, and play until it ends")
        ->excludes(against)
        ->type_name("CODE_OR_LINK");
    engine->add_option("--think", given.engine.think_seconds, "How long COMMAND may take over a move")
        ->check(CLI::Range(0.01, 86'400.0).description(""))
        ->type_name("SECONDS")
        ->capture_default_str();
    engine->add_flag("--keep-going", given.engine.keep_going,
                     "If COMMAND crashes, is late or moves illegally, resign only that game");
    engine->add_flag("--json", given.engine.as_json, "Print the result as JSON");
    engine->add_option("COMMAND", given.engine.command, "After --, the program and its arguments")->type_name("");
}

void add_record_commands(const Commands& commands) {
    Arguments& given = *commands.given;
    commands.add_listing("history", "Your record and your games", show_history);
    auto* replaying = commands.add("replay", "Step through a finished game", replay, given.replay);
    const auto set_game = [&given](const Lines& words) { read_replay(words, given.replay); };
    const char* game_help = "The room and then the game's number in it (default: 1), or the game's link";
    replaying->add_option_function<Lines>("CODE_OR_LINK", set_game, game_help)->type_name("")->required();
    replaying->add_flag("--analyse,--analyze", given.replay.analyse, "Show where it was won and lost");
    replaying->add_flag("--json", given.replay.as_json, "Export it");
    commands.add_listing("leaderboard", "The best rated players", show_leaderboard);
    auto* player = commands.add("player", "Show a player and your score against them, or your own link", show_player,
                                given.text, given.flag);
    add_words(player, "PLAYER", given.text, player_help);
    player->add_flag("--json", given.flag, "As JSON");
    for (const bool blocked : {true, false}) {
        const auto block = [blocked](Account& account, const std::string& whom) {
            set_blocked(account, whom, blocked);
        };
        const char* help =
            blocked ? "Stop someone's chat and challenges, and never be paired with them" : "Stop blocking someone";
        auto* command = commands.add(blocked ? "block" : "unblock", help, block, given.text);
        add_words(command, "PLAYER", given.text, player_help)->required();
    }
    auto* report = commands.add("report", "Report someone to the operator", report_player, given.report);
    report->add_option("PLAYER", given.report.player, player_help)->type_name("")->required();
    add_words(report, "REASON,--reason", given.report.reason, "What they did")->required();
    report->add_option("--room", given.report.room, "Where: its recent chat is attached")->type_name("CODE_OR_LINK");
}

void add_identity_commands(const Commands& commands) {
    Arguments& given = *commands.given;
    const auto offer_or_redeem = [](Account& account, const std::string& code) {
        code.empty() ? account.offer_link_code() : account.redeem_link_code(code);
    };
    auto* link = commands.add("link", "Get a code for another device, or enter one", offer_or_redeem, given.text);
    add_words(link, "CODE", given.text, "A code from another device, or a recovery code");
    commands.add("recovery-code", "Get a lasting code that signs you in on any device", &Account::offer_recovery_code);
    auto* rename = commands.add("rename", "Change your name", &Account::rename, given.text);
    rename->add_option("NAME", given.text, "The new name")->required();
    auto* sign_out = commands.add("sign-out-others", "Sign every other device out, and cancel your recovery codes",
                                  &Account::sign_out_others, given.flag);
    sign_out->add_flag("--yes", given.flag, "Do not ask");
    auto* deletion = commands.add("delete-identity", "Delete your identity, which makes your games anonymous",
                                  &Account::delete_identity, given.flag);
    deletion->add_flag("--yes", given.flag, "Do not ask");
}

void suggest(const CLI::App& cli) {
    const CLI::App* deepest = &cli;
    while (!deepest->get_subcommands().empty()) {
        deepest = deepest->get_subcommands().front();
    }
    Lines known;
    for (const CLI::App* each : deepest->get_subcommands({})) {
        known.push_back(each->get_name());
    }
    for (const CLI::Option* each : deepest->get_options()) {
        known.push_back(each->get_name());
    }
    const Lines strange = cli.remaining(true);
    if (const auto meant = strange.empty() ? std::nullopt : likely_meant(lowered(strange.front()), known)) {
        std::cerr << "Did you mean " << *meant << "?\n";
    }
}

/// The ssh gateway starts the client with this as its first argument, followed by the visitor's IP address.
constexpr std::string_view visitor_flag = "--ssh-visitor=";

/// Takes the server and the name from the gateway's variables, and then parses the visitor's `words`.
void parse_for_visitor(CLI::App& cli, Lines words) {
    cli.parse(Lines{});
    restrict_to_visitors(cli);
    cli.name("ssh -t HOST");
    if (words == Lines{"help"}) {  // ssh would take --help for one of its own options.
        words = {"--help"};
    }
    cli.parse(Lines(words.rbegin(), words.rend()));
}

}  // namespace

std::variant<Invocation, int> parse_invocation(int argc, const char* const* argv) {
    Invocation invocation{.command = lobby};
    CLI::App cli("Nim as played in Last Year at Marienbad. With no subcommand, the lobby.", "marienbad");
    cli.set_version_flag("--version", "marienbad " MARIENBAD_VERSION);
    add_parsed(cli, "--server", invocation.server, parse_server, "ADDRESS",
               "A host, host:port or URL (default: localhost:1357)", "a host, host:port or URL")
        ->envname("MARIENBAD_SERVER");
    const auto set_name = [&](const std::string& name) { invocation.name = name; };
    cli.add_option_function<std::string>("--name", set_name, "Who you are (default: the name last used)")
        ->type_name("NAME")
        ->envname("MARIENBAD_NAME");
    cli.add_option("--ca-file", invocation.connection.ca_file, "Trust this authority for https:// and wss://")
        ->type_name("FILE")
        ->envname("MARIENBAD_CA_FILE");
    cli.add_flag("--plain", invocation.plain, "Print plain text that scrolls, in place of the full screen")
        ->envname("MARIENBAD_PLAIN");
    const Commands commands(cli, invocation);
    add_playing_commands(commands);
    add_public_commands(commands);
    add_tournament_commands(commands);
    add_record_commands(commands);
    add_identity_commands(commands);
    add_admin_commands(commands);
    cli.require_subcommand(0, 1);
    // Everything after -- is the engine's command, so CLI11 must not read it as options.
    const std::span words(argv, static_cast<std::size_t>(argc));
    const auto dashes = std::ranges::find(words, std::string_view("--"));
    if (dashes != words.end() && std::find(words.begin(), dashes, std::string_view("engine")) != dashes) {
        commands.given->engine.command.assign(dashes + 1, words.end());
        argc = static_cast<int>(dashes - words.begin());
    }
    try {
        if (argc > 1 && std::string_view(argv[1]).starts_with(visitor_flag)) {
            invocation.connection.visitor_ip = argv[1] + visitor_flag.size();
            parse_for_visitor(cli, Lines(words.begin() + 2, words.end()));
            return invocation;
        }
        cli.parse(argc, argv);
        if (cli.got_subcommand("engine") && commands.given->engine.command.empty()) {
            throw CLI::ValidationError("engine", "needs a command, such as: marienbad engine -- python3 engine.py");
        }
    } catch (const CLI::ExtrasError& error) {
        if (invocation.connection.visitor_ip) {
            std::cerr << '"' << protocol::printable(CLI::detail::join(cli.remaining(true), " "), 80)
                      << "\" is not offered through ssh. For the commands that are, run: ssh HOST help\n";
        } else {
            cli.exit(error);
        }
        suggest(cli);
        return 2;
    } catch (const CLI::ParseError& error) {
        return cli.exit(error) == 0 ? 0 : 2;
    }
    return invocation;
}

}  // namespace marienbad::client
