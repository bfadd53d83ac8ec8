#include "server/ssh/options.hpp"

#include <algorithm>
#include <cstdlib>

#include <CLI/CLI.hpp>

#include "client-cli/connection/address.hpp"

namespace marienbad::ssh {
namespace {

std::filesystem::path default_state_folder() {
    const char* state = std::getenv("XDG_STATE_HOME");
    const char* home = std::getenv("HOME");
    const std::filesystem::path base = state != nullptr && *state == '/'
                                           ? state
                                           : std::filesystem::path(home != nullptr ? home : ".") / ".local/state";
    return base / "marienbad-ssh";
}

void add_limit_options(CLI::App& cli, Options& options) {
    const auto finish = [](CLI::Option* option, const char* type, auto usual) {
        option->check(CLI::Range(1, 100'000'000).description(""))->type_name(type)->group("Limits");
        option->default_str(std::to_string(usual));
    };
    const auto add_count = [&](const char* name, int& count, const char* help) {
        finish(cli.add_option(name, count, help), "N", count);
    };
    const auto add_period = [&](const char* name, std::chrono::seconds& period, const char* help) {
        const auto set = [&period](int seconds) { period = std::chrono::seconds{seconds}; };
        finish(cli.add_option_function<int>(name, set, help), "SECONDS", period.count());
    };
    add_count("--max-connections", options.max_connections, "Connections in all");
    add_count("--max-connections-per-address", options.max_connections_per_address, "Connections from one IP address");
    add_count("--max-keys", options.max_keys, "Public keys to remember. Beyond that, newcomers play as guests");
    add_period("--auth-timeout", options.auth_timeout, "Time to authenticate and ask for a command");
    add_period("--idle-timeout", options.idle_timeout, "Disconnect a visitor who has typed nothing for this long");
}

/// The variables start with MARIENBAD_SSH_, so that one file can hold both the server's options and the gateway's.
void bind_variables(CLI::App& cli) {
    for (CLI::Option* option : cli.get_options()) {
        std::string name = "MARIENBAD_SSH_" + option->get_lnames().front();
        std::ranges::transform(name, name.begin(),
                               [](unsigned char letter) { return letter == '-' ? '_' : std::toupper(letter); });
        option->envname(name);
    }
}

}  // namespace

std::variant<Options, int> parse_options(int argc, const char* const* argv) {
    Options options;
    options.client = std::filesystem::read_symlink("/proc/self/exe").replace_filename("marienbad");
    std::string state_folder = default_state_folder();

    CLI::App cli("Lets anyone play Marienbad with ssh. Each option can also be set by the variable shown with it.",
                 "marienbad-ssh");
    cli.set_help_flag();
    const auto is_server = [](const std::string& text) {
        return client::parse_server(text) ? std::string{} : '"' + text + "\" is not a host, host:port or URL";
    };
    cli.add_option("--server", options.server, "The game server. Give it this gateway's IP address as --trusted-proxy")
        ->check(is_server)
        ->type_name("URL")
        ->required();
    cli.add_option("--ca-file", options.ca_file, "Trust this PEM authority for the game server")
        ->check(CLI::Validator(CLI::ExistingFile).description(""))
        ->type_name("FILE");
    cli.add_option("--host", options.host, "Where to listen (default: every interface)")->type_name("ADDRESS");
    cli.add_option("--port", options.port, "0 picks a free port")->type_name("N")->capture_default_str();
    cli.add_option("--state-dir", state_folder, "Where the host key and the visitors' identities are kept")
        ->type_name("FOLDER")
        ->capture_default_str();
    add_limit_options(cli, options);
    bind_variables(cli);
    cli.set_help_flag("-h,--help", "Print this help");
    cli.set_version_flag("--version", "marienbad-ssh " MARIENBAD_VERSION);
    try {
        cli.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return cli.exit(error) == 0 ? 0 : 2;
    }
    options.state_folder = std::filesystem::absolute(state_folder);
    return options;
}

}  // namespace marienbad::ssh
