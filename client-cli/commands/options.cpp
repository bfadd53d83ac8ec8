#include "client-cli/commands/options.hpp"

#include <CLI/CLI.hpp>

#include "client-cli/commands/commands.hpp"

namespace marienbad::client {
namespace {

/// What the subcommands' options fill in. It is shared with the command, which runs after parsing.
struct Arguments {
    protocol::request::Create wish;
    ReplayWish replay;
    std::string text;
    bool flag = false;
};

/// An option whose text `parse` must accept. `expected` says what it takes.
template <class Value, class Parse>
void add_parsed(CLI::App& cli, const char* name, Value& value, Parse parse, const char* type, const char* help,
                const char* expected) {
    const auto set = [&value, parse, name, expected](const std::string& text) {
        const auto parsed = parse(text);
        if (!parsed) {
            throw CLI::ValidationError(name, "\"" + protocol::printable(text, 80) + "\" is not " + expected + ".");
        }
        value = *parsed;
    };
    cli.add_option_function<std::string>(name, set, help)->type_name(type);
}

std::optional<protocol::First> parse_first(const std::string& text) {
    const std::string word = lowered(text);
    if (word == "random") {
        return protocol::First{};
    }
    return word == "me" || word == "opponent" ? std::optional{protocol::First{word == "me" ? 0 : 1}} : std::nullopt;
}

template <class Enum>
std::optional<Enum> parse_name(const std::string& text) {
    return protocol::from_name<Enum>(lowered(text));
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
    add_parsed(cli, "--first", wish.first, parse_first, "me|opponent|random", "Who starts (default: random)",
               "me, opponent or random");
    add_parsed(cli, "--rows", wish.rules.rows, parse_rows, "1,3,5,7", "Up to 12 rows of up to 99",
               "a list of rows such as 1,3,5,7");
    add_parsed(cli, "--last", wish.rules.last, parse_name<protocol::LastItem>, "loses|wins",
               "What the last match does (default: loses)", "loses or wins");
    add_parsed(cli, "--max-take", wish.rules.max_take, parse_count, "N", "The most that one move may take", "a number");
    add_parsed(cli, "--clock", wish.clock, parse_clock, "60+2", "Seconds each, plus seconds added a move",
               "a clock in seconds such as 60+2");
}

void add_commands(CLI::App& cli, Invocation& invocation) {
    const auto given = std::make_shared<Arguments>();
    const auto add = [&](const char* name, const char* help, auto action) {
        return cli.add_subcommand(name, help)->fallthrough()->callback([&invocation, given, action] {
            invocation.command = [given, action](Account& account) { action(account, *given); };
        });
    };
    // A code may be typed with a space in it, and no quotes.
    const auto add_code = [given](CLI::App* command, const char* name, const char* help) {
        const auto set = [given](const std::vector<std::string>& parts) {
            given->text = CLI::detail::join(parts, " ");
        };
        return command->add_option_function<std::vector<std::string>>(name, set, help)->type_name("");
    };
    using Given = const Arguments&;
    add_host_options(*add("host", "Open a room, for a friend or against the bot",
                          [](Account& account, Given args) { host(account, args.wish); }),
                     given->wish);
    add_code(add("join", "Take a seat in a room, or go back to yours",
                 [](Account& account, Given args) { join(account, args.text); }),
             "CODE_OR_LINK", "The room")
        ->required();
    add_code(add("watch", "Watch a room", [](Account& account, Given args) { watch(account, args.text); }),
             "CODE_OR_LINK", "The room")
        ->required();
    add("rooms", "List the public rooms", [](Account& account, Given args) {
        list_rooms(account, args.flag);
    })->add_flag("--json", given->flag, "As one JSON array");
    add("rules", "How to play",
        [](Account& account, Given /*args*/) { account.console().print(render::rules_page()); });
    add("match", "Be paired with whoever else is waiting", [](Account& account, Given args) {
        quick_match(account, args.flag);
    })->add_flag("--rated", given->flag, "Two games from one random board, for a rating");
    add("learn", "Learn the strategy, a rung at a time", [](Account& account, Given args) {
        learn(account, args.text);
    })->add_option("LESSON", given->text, "Its number");
    add("history", "Your record and your games", [](Account& account, Given args) {
        show_history(account, args.flag);
    })->add_flag("--json", given->flag, "As one JSON array");
    auto* replaying = add("replay", "Step through a finished game",
                          [](Account& account, Given args) { replay(account, args.replay); });
    replaying
        ->add_option_function<std::vector<std::string>>(
            "CODE_OR_LINK", [given](const std::vector<std::string>& words) { read_replay(words, given->replay); },
            "The room and then the game's number in it (default: 1), or the game's link")
        ->type_name("")
        ->required();
    replaying->add_flag("--analyse,--analyze", given->replay.analyse, "Show where it was won and lost");
    replaying->add_flag("--json", given->replay.as_json, "Export it");
    add("leaderboard", "The best rated players", [](Account& account, Given args) {
        show_leaderboard(account, args.flag);
    })->add_flag("--json", given->flag, "As JSON");
    add_code(add("link", "Get a code for another device, or enter one",
                 [](Account& account, Given args) {
                     if (args.text.empty()) {
                         account.offer_link_code();
                     } else {
                         account.redeem_link_code(args.text);
                     }
                 }),
             "CODE", "A code from another device");
    add("rename", "Change your name", [](Account& account, Given args) { account.rename(args.text); })
        ->add_option("NAME", given->text, "The new name")
        ->required();
    add("sign-out-others", "Sign every other device out",
        [](Account& account, Given /*args*/) { account.sign_out_others(); });
    add("delete-identity", "Delete your identity, which makes your games anonymous", [](Account& account, Given args) {
        account.delete_identity(args.flag);
    })->add_flag("--yes", given->flag, "Do not ask");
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
    cli.get_option("--server")->envname("MARIENBAD_SERVER");
    cli.get_option("--name")->envname("MARIENBAD_NAME");
    cli.get_option("--ca-file")->envname("MARIENBAD_CA_FILE");
    add_commands(cli, invocation);
    cli.require_subcommand(0, 1);
    try {
        cli.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return cli.exit(error) == 0 ? 0 : 2;
    }
    return invocation;
}

}  // namespace marienbad::client
