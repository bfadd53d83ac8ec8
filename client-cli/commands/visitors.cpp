#include "client-cli/commands/visitors.hpp"

#include <map>
#include <string>

#include <CLI/CLI.hpp>

namespace marienbad::client {
namespace {

const std::string game_options =
    "--public --bot --watch --standing --title --random-board --first --rows --last --max-take --clock --days "
    "--first-to";

const std::string tournament_options =
    "--title --system --minutes --rounds --clock --no-clock --rows --last --max-take --board-size --starts-in --break "
    "--public --rated --programs --chat";

/// Each command that a visitor may run, with its allowed flags and arguments. Before adding one, make sure that it
/// names no file, program or server.
const std::map<std::string, std::string> allowed{
    {"", "--version --plain"},
    {"host", game_options},
    {"challenge", "PLAYER " + game_options},
    {"join", "CODE_OR_LINK --now"},
    {"watch", "CODE_OR_LINK --json"},
    {"decline", "CODE_OR_LINK"},
    {"close", "CODE_OR_LINK"},
    {"inbox", "--json"},
    {"games", "--json"},
    {"rules", ""},
    {"match", "--rated"},
    {"daily", "--json"},
    {"learn", "LESSON"},
    {"rooms", "--json --all --status"},
    {"tv", "--json"},
    {"programs", "--json"},
    {"history", "--json"},
    {"replay", "CODE_OR_LINK --analyse --json"},
    {"leaderboard", "--json"},
    {"player", "PLAYER --json"},
    {"block", "PLAYER"},
    {"unblock", "PLAYER"},
    {"report", "PLAYER --reason --room"},
    {"link", "CODE"},
    {"recovery-code", ""},
    {"rename", "NAME"},
    {"sign-out-others", "--yes"},
    {"delete-identity", "--yes"},
    {"tournament", ""},
    {"tournament open", tournament_options},
    {"tournament edit", "CODE_OR_LINK --unscheduled " + tournament_options},
    {"tournament rename", "CODE_OR_LINK --player --to"},
    {"tournament end", "CODE_OR_LINK --player --forfeit"},
    {"tournament remove", "CODE_OR_LINK --player"},
    {"tournament games", "CODE_OR_LINK --player --json --csv"},
    {"tournament list", "--json"},
    {"tournament join", "CODE_OR_LINK"},
    {"tournament watch", "CODE_OR_LINK"},
    {"tournament start", "CODE_OR_LINK"},
    {"tournament stop", "CODE_OR_LINK --now"},
    {"tournament standings", "CODE_OR_LINK --json --csv"}};

void restrict_command(CLI::App& command, const std::string& path) {
    const std::string names = " --help " + allowed.at(path) + ' ';
    for (CLI::Option* option : command.get_options()) {
        if (names.find(' ' + option->get_name() + ' ') == std::string::npos) {
            command.remove_option(option);
        }
    }
    for (CLI::App* subcommand : command.get_subcommands({})) {
        const std::string longer = path + (path.empty() ? "" : " ") + subcommand->get_name();
        if (allowed.contains(longer) && longer != path) {
            restrict_command(*subcommand, longer);
        } else {
            command.remove_subcommand(subcommand);
        }
    }
}

}  // namespace

void restrict_to_visitors(CLI::App& cli) {
    restrict_command(cli, "");
}

}  // namespace marienbad::client
