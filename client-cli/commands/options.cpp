#include "client-cli/commands/options.hpp"

#include <iostream>

#include <CLI/CLI.hpp>

#include "client-cli/commands/arguments.hpp"
#include "client-cli/commands/commands.hpp"

namespace marienbad::client {
namespace {

std::optional<protocol::First> parse_first(const std::string& text) {
    const std::string word = lowered(text);
    if (word == "random") {
        return protocol::First{};
    }
    return word == "me" || word == "opponent" ? std::optional{protocol::First{word == "me" ? 0 : 1}} : std::nullopt;
}

/// The last word is the game's number, unless it is needed as the end of the code.
void read_replay(std::vector<std::string> words, ReplayWish& wish) {
    wish.code_or_link = CLI::detail::join(words, " ");
    const auto number = parse_count(words.back());
    words.pop_back();
    if (const std::string rest = CLI::detail::join(words, " "); number && parse_destination(rest)) {
        wish.code_or_link = rest;
        wish.game = *number;
    }
}

void add_host_options(CLI::App& cli, protocol::request::Create& wish) {
    cli.add_flag("--public", wish.is_public, "List the room, so that anyone can join or watch");
    add_parsed(cli, "--bot", wish.bot, parse_name<protocol::BotLevel>, "LEVEL",
               "Play the bot: easy, medium, hard or perfect", "easy, medium, hard or perfect");
    cli.add_flag_callback(
        "--watch", [&wish] { wish.play = false; }, "Leave your seat open, and watch whoever takes it");
    cli.add_flag_callback(
        "--standing",
        [&wish] {
            wish.standing = true;
            wish.play = false;
        },
        "With --bot: a table for whoever comes, which lasts without you");
    cli.add_option_function<std::string>(
           "--title", [&wish](const std::string& title) { wish.title = title; }, "Shown in the room and in the list")
        ->type_name("TEXT");
    cli.add_flag("--random-board", wish.random_board, "Random rows, as in a rated match");
    add_parsed(cli, "--first", wish.first, parse_first, "me|opponent|random", "Who starts (default: random)",
               "me, opponent or random");
    add_parsed(cli, "--rows", wish.rules.rows, parse_rows, "1,3,5,7", "Up to 12 rows of up to 99",
               "a list of rows such as 1,3,5,7");
    add_parsed(cli, "--last", wish.rules.last, parse_name<protocol::LastItem>, "loses|wins",
               "What the last match does (default: loses)", "loses or wins");
    add_parsed(cli, "--max-take", wish.rules.max_take, parse_count, "N", "The most that one move may take", "a number");
    add_parsed(cli, "--clock", wish.clock, parse_clock, "60+2", "Seconds each, plus seconds added a move; or 5m+3s",
               "a clock such as 60+2, in seconds, or 5m+3s");
    add_parsed(cli, "--days,--days-per-move", wish.days_per_move, parse_count, "N",
               "1 to 14 days for each move, in place of a clock", "a number");
    add_parsed(cli, "--first-to", wish.first_to, parse_count, "N", "A series, won by the first to win N games",
               "a number");
}

constexpr const char* player_help = "Their link, their id, or the name of a past opponent or a listed player";

void add_playing_commands(const Commands& commands) {
    Arguments& given = *commands.given;
    add_host_options(*commands.add("host", "Open a room, for a friend or against the bot",
                                   [](Account& account, Given args) { host(account, args.wish); }),
                     given.wish);
    commands.add_for_room("join", "Take a seat in a room, or go back to yours", join);
    commands.add_for_room("watch", "Watch a room", watch);
    commands.add_listing("games", "List your open games and challenges, your turn first", list_games);
    auto* challenge =
        commands.add("challenge", "Open a room for one player, who is told at once", [](Account& account, Given args) {
            protocol::request::Create wish = args.wish;
            wish.opponent = find_player(account, args.text);
            host(account, wish);
        });
    commands.add_text(challenge, "PLAYER", player_help)->required();
    add_host_options(*challenge, given.wish);
    commands.add_for_room("decline", "Refuse a challenge, or withdraw yours",
                          [](Account& account, const std::string& room) {
                              const std::string code = go_to(account, room).room.str();
                              account.session().ask(protocol::request::Decline{{code}});
                          });
    commands.add_for_room("close", "Close a room that you host", [](Account& account, const std::string& room) {
        const std::string code = go_to(account, room).room.str();
        account.session().ask(protocol::request::Close{{code}});
    });
    commands.add("rules", "How to play",
                 [](Account& account, Given /*args*/) { account.console().print(render::rules_page()); });
    commands
        .add("match", "Be paired with whoever else is waiting",
             [](Account& account, Given args) { quick_match(account, args.flag); })
        ->add_flag("--rated", given.flag, "Two games from one random board, for a rating");
    commands
        .add("learn", "Learn the strategy, a rung at a time",
             [](Account& account, Given args) { learn(account, args.text); })
        ->add_option("LESSON", given.text, "Its number");
}

void add_public_commands(const Commands& commands) {
    Arguments& given = *commands.given;
    auto* rooms = commands.add("rooms", "List the public rooms", [](Account& account, Given args) {
        list_rooms(account, args.status, args.all, args.flag);
    });
    rooms->add_flag("--json", given.flag, "As one JSON array");
    rooms->add_flag("--all", given.all, "Newest first and with the finished ones, as in a pipe");
    add_parsed(*rooms, "--status", given.status, parse_name<protocol::Status>, "waiting|playing|finished", "Only those",
               "waiting, playing or finished");
    commands.add("tv", "Watch the best live game, and then the next",
                 [](Account& account, Given /*args*/) { watch_tv(account); });
    commands.add_listing("programs", "List the programs that are online, which can be challenged", list_programs);
    auto* engine = commands.add("engine", "Play as a program: COMMAND reads states and prints moves",
                                [](Account& account, Given args) { run_engine(account, args.engine); });
    auto* against = engine
                        ->add_option("--against", given.engine.against,
                                     "Play a match and print its result, rather than wait for challenges")
                        ->type_name("LEVEL|PLAYER");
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
    auto* replaying = commands.add("replay", "Step through a finished game",
                                   [](Account& account, Given args) { replay(account, args.replay); });
    replaying
        ->add_option_function<std::vector<std::string>>(
            "CODE_OR_LINK", [&given](const std::vector<std::string>& words) { read_replay(words, given.replay); },
            "The room and then the game's number in it (default: 1), or the game's link")
        ->type_name("")
        ->required();
    replaying->add_flag("--analyse,--analyze", given.replay.analyse, "Show where it was won and lost");
    replaying->add_flag("--json", given.replay.as_json, "Export it");
    commands.add_listing("leaderboard", "The best rated players", show_leaderboard);
    auto* player = commands.add("player", "Who someone is, and the score between you; alone, your own link",
                                [](Account& account, Given args) { show_player(account, args.text, args.flag); });
    commands.add_text(player, "PLAYER", player_help);
    player->add_flag("--json", given.flag, "As JSON");
    for (const bool blocked : {true, false}) {
        auto* command =
            commands.add(blocked ? "block" : "unblock",
                         blocked ? "Have no chat, challenge or quick match from someone" : "Undo that",
                         [blocked](Account& account, Given args) { set_blocked(account, args.text, blocked); });
        commands.add_text(command, "PLAYER", player_help)->required();
    }
    auto* report = commands.add("report", "Complain of someone to the operator", [](Account& account, Given args) {
        report_player(account, {args.report.player, args.text, args.report.room});
    });
    report->add_option("PLAYER", given.report.player, player_help)->type_name("")->required();
    commands.add_text(report, "REASON,--reason", "What they did")->required();
    report->add_option("--room", given.report.room, "Where: its recent chat is attached")->type_name("CODE_OR_LINK");
}

void add_identity_commands(const Commands& commands) {
    Arguments& given = *commands.given;
    auto* link = commands.add("link", "Get a code for another device, or enter one", [](Account& account, Given args) {
        if (args.text.empty()) {
            account.offer_link_code();
        } else {
            account.redeem_link_code(args.text);
        }
    });
    commands.add_text(link, "CODE", "A code from another device, or a recovery code");
    commands.add("recovery-code", "Get a lasting code that makes any device you again",
                 [](Account& account, Given /*args*/) { account.offer_recovery_code(); });
    commands.add("rename", "Change your name", [](Account& account, Given args) { account.rename(args.text); })
        ->add_option("NAME", given.text, "The new name")
        ->required();
    commands
        .add("sign-out-others", "Sign every other device out, and cancel your recovery codes",
             [](Account& account, Given args) { account.sign_out_others(args.flag); })
        ->add_flag("--yes", given.flag, "Do not ask");
    commands
        .add("delete-identity", "Delete your identity, which makes your games anonymous",
             [](Account& account, Given args) { account.delete_identity(args.flag); })
        ->add_flag("--yes", given.flag, "Do not ask");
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

}  // namespace

std::variant<Invocation, int> parse_invocation(int argc, const char* const* argv) {
    Invocation invocation{.command = lobby};
    CLI::App cli("Nim as played in Last Year at Marienbad. With no subcommand, the lobby.", "marienbad");
    cli.set_version_flag("--version", "marienbad " MARIENBAD_VERSION);
    add_parsed(cli, "--server", invocation.server, parse_server, "ADDRESS",
               "A host, host:port or URL (default: localhost:1357)", "a host, host:port or URL");
    cli.add_option_function<std::string>(
           "--name", [&](const std::string& name) { invocation.name = name; },
           "Who you are (default: the name last used)")
        ->type_name("NAME");
    cli.add_option("--ca-file", invocation.ca_file, "Trust this authority for https:// and wss://")->type_name("FILE");
    cli.add_flag("--plain", invocation.plain, "Lines that scroll, in place of the full screen")
        ->envname("MARIENBAD_PLAIN");
    cli.get_option("--server")->envname("MARIENBAD_SERVER");
    cli.get_option("--name")->envname("MARIENBAD_NAME");
    cli.get_option("--ca-file")->envname("MARIENBAD_CA_FILE");
    const Commands commands(cli, invocation);
    add_playing_commands(commands);
    add_public_commands(commands);
    add_tournament_commands(commands);
    add_record_commands(commands);
    add_identity_commands(commands);
    add_admin_commands(commands);
    cli.require_subcommand(0, 1);
    // What follows -- is the engine's, whatever it looks like.
    const std::span words(argv, static_cast<std::size_t>(argc));
    const auto dashes = std::ranges::find(words, std::string_view("--"));
    if (dashes != words.end() && std::find(words.begin(), dashes, std::string_view("engine")) != dashes) {
        commands.given->engine.command.assign(dashes + 1, words.end());
        argc = static_cast<int>(dashes - words.begin());
    }
    try {
        cli.parse(argc, argv);
        if (cli.got_subcommand("engine") && commands.given->engine.command.empty()) {
            throw CLI::ValidationError("engine", "needs a command, such as: marienbad engine -- python3 engine.py");
        }
    } catch (const CLI::ExtrasError& error) {
        cli.exit(error);
        suggest(cli);
        return 2;
    } catch (const CLI::ParseError& error) {
        return cli.exit(error) == 0 ? 0 : 2;
    }
    return invocation;
}

}  // namespace marienbad::client
