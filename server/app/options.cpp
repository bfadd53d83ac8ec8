#include "server/app/options.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <sstream>

#include <CLI/CLI.hpp>
#include <boost/algorithm/string.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/url/parse.hpp>
#include <fmt/format.h>

#include "protocol/values.hpp"
#include "server/app/operator_files.hpp"
#include "server/app/operator_key.hpp"
#include "server/app/secrets.hpp"
#include "server/app/service_settings.hpp"
#include "server/push/endpoints.hpp"
#include "server/store/postgres.hpp"

namespace marienbad::app {
namespace {

std::string default_database() {
    const char* data = std::getenv("XDG_DATA_HOME");
    const char* home = std::getenv("HOME");
    if (data != nullptr && *data == '/') {
        return std::string(data) + "/marienbad/marienbad.db";
    }
    return home != nullptr && *home != '\0' ? std::string(home) + "/.local/share/marienbad/marienbad.db"
                                            : "marienbad.db";
}

template <class Unit, class Period>
CLI::Option* add_period(CLI::App& cli, const char* name, Period& period, double least, const char* help,
                        std::chrono::milliseconds longest = std::chrono::hours{24}) {
    using Amount = std::chrono::duration<double, typename Unit::period>;
    static constexpr bool in_seconds = std::same_as<Unit, std::chrono::seconds>;
    const auto set = [&period](double amount) { period = std::chrono::round<Period>(Amount{amount}); };
    const double most = Amount{longest}.count();
    const auto in_range = [least, most](const std::string& text) {
        char* end = nullptr;
        const double amount = std::strtod(text.c_str(), &end);
        return !text.empty() && *end == '\0' && amount >= least && amount <= most
                   ? std::string{}
                   : fmt::format(R"("{}" is not a number of {} from {} to {})", text,
                                 in_seconds ? "seconds" : "milliseconds", least, most);
    };
    return cli.add_option_function<double>(name, set, help)
        ->check(in_range)
        ->default_str(fmt::format("{}", Amount{period}.count()))
        ->type_name(in_seconds ? "SECONDS" : "MS");
}

std::vector<game::BotLevel> parse_levels(const std::vector<std::string>& names) {
    std::vector<game::BotLevel> levels;
    for (const std::string& list : names) {
        std::istringstream words(boost::replace_all_copy(boost::to_lower_copy(list), ";", " "));
        for (std::string word; words >> word;) {
            if (const auto level = protocol::from_name<protocol::BotLevel>(word)) {
                levels.push_back(static_cast<game::BotLevel>(*level));
            } else if (word != "none") {
                throw CLI::ValidationError("--house-tables",
                                           '"' + word + "\" is not easy, medium, hard, perfect or none");
            }
        }
    }
    return levels;
}

void add_serving_options(CLI::App& cli, Options& options) {
    using std::chrono::milliseconds;
    using std::chrono::seconds;
    cli.add_option("--host", options.net.host, "Where to listen (default: every interface)")->type_name("ADDRESS");
    cli.add_option("--port", options.net.port, "0 picks a free port")->type_name("N")->capture_default_str();
    cli.add_option("--database", options.database, "A SQLite file, or a postgresql:// URL")
        ->type_name("PATH_OR_URL")
        ->capture_default_str();
    cli.add_option("--bus", options.bus,
                   "nats:// or tls:// URLs, with commas between. With PostgreSQL, makes this one node of several")
        ->type_name("URL");
    add_period<milliseconds>(cli, "--commit-interval", options.commit_interval, 0,
                             "The least time between commits on a busy server. Raise it if the disk rations writes",
                             milliseconds{100});
    add_period<milliseconds>(cli, "--bot-delay", options.core.periods.bot_delay, 0, "The bot's pause before it moves");
    add_period<seconds>(cli, "--claim-after", options.core.periods.claim_after, 0,
                        "How long a player must be gone before the other may claim the win");
    add_period<seconds>(
        cli, "--deserted-after", options.core.periods.deserted, 1,
        "Close a deserted public or finished room after this; a private one or a game, after six times this");
    add_period<seconds>(cli, "--seat-idle", options.core.periods.seat_idle, 0.01,
                        "While others wait at a table, a challenger who takes this long over a move loses the seat");
    cli.add_option_function<std::vector<std::string>>(
           "--house-tables", [&](const auto& names) { options.core.house_tables = parse_levels(names); },
           "A standing public table for each of these bots: easy, medium, hard, perfect")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("LEVEL,...");
    cli.add_flag_function(
        "--no-chat", [&](std::int64_t on) { options.core.chat = on <= 0; }, "Turn chat off");
    cli.add_option("--log-level", options.log_level, "debug, info, warn, error or off")
        ->check(CLI::IsMember({"debug", "info", "warn", "error", "off"}).description(""))
        ->type_name("LEVEL")
        ->capture_default_str();
    cli.add_flag("--log-json", options.log_json, "Log as JSON, one object on each line");
}

void add_hosting_options(CLI::App& cli, Options& options) {
    const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
        return cli.add_option(name, value, help)->type_name(type)->group("Hosting in public");
    };
    auto* certificate =
        add("--tls-cert", options.net.tls_certificate, "FILE", "Serve TLS with this PEM chain. SIGHUP reloads it");
    add("--tls-key", options.net.tls_key, "FILE", "Its private key")->needs(certificate);
    certificate->needs("--tls-key");
    add("--public-url", options.core.public_url, "URL", "What links start with, such as https://example.org/nim");
    add("--ssh-url", options.core.ssh_url, "URL",
        "Where marienbad-ssh is reached, such as ssh://example.org:2222. Invitations then show the command to type");
    add("--path-prefix", options.path_prefix, "PATH", "Also serve under this path (default: that of --public-url)");
    add("--trusted-proxy", options.net.trusted_proxies, "ADDRESS[/BITS]",
        "A proxy whose X-Forwarded-For header is trusted. Repeat, or use commas")
        ->delimiter(',')
        ->allow_extra_args(false);
    add("--allow-origin", options.net.allowed_origins, "ORIGIN",
        "Let pages from here open a WebSocket; * for any. Repeat, or use commas")
        ->delimiter(',')
        ->allow_extra_args(false);
    add("--operator-key-file", options.key_file, "FILE",
        "The key for /admin and `marienbad admin` (default: operator.key beside the database, if there is one)");
    add("--refused-words-file", options.words_file, "FILE",
        "Refuse these words in names, titles and chat, listed one on each line. SIGHUP reloads it");
    cli.add_flag("--public-metrics", options.public_metrics,
                 "Answer /metrics beyond loopback, though never through a proxy")
        ->group("Hosting in public");
}

void add_push_options(CLI::App& cli, Options& options) {
    const auto add_hosts = [&](const std::vector<std::string>& hosts) {
        for (const std::string& each : hosts) {
            const std::string host = boost::trim_copy(each);
            const auto origin = push::origin_of(host.find("://") == std::string::npos ? "https://" + host : host);
            options.push_origins.push_back(
                origin ? *origin
                       : throw CLI::ValidationError("--push-host", '"' + host + "\" is not a HOST or a HOST:PORT"));
        }
    };
    cli.add_flag_function(
           "--no-push", [&](std::int64_t on) { options.push = on <= 0; },
           "Send no notifications to closed pages. They are on if --public-url is https://")
        ->group("Hosting in public");
    cli.add_option_function<std::vector<std::string>>(
           "--push-host", add_hosts,
           "Send notifications only through this push service, and not the browsers' own. Repeat, or use commas")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("HOST[:PORT]")
        ->group("Hosting in public");
    cli.add_option("--push-ca-file", options.push_ca_file, "Trust this PEM authority for the push services")
        ->check(CLI::Validator(CLI::ExistingFile).description(""))
        ->type_name("FILE")
        ->group("Hosting in public");
}

void add_limit_options(CLI::App& cli, Options& options) {
    core::Limits& limits = options.core.limits;
    const auto add = [&](const char* name, auto& value, const char* help) {
        cli.add_option(name, value, help)
            ->check(CLI::Range(1, 100'000'000).description(""))
            ->type_name("N")
            ->capture_default_str()
            ->group("Limits");
    };
    cli.add_flag_function(
           "--no-rate-limits", [&](std::int64_t on) { limits.enforced = on <= 0; },
           "For load tests: lift the rates, and the counts for an IP address, a player or a connection")
        ->group("Limits");
    add("--max-connections", options.net.max_connections, "Connections in all");
    add("--max-connections-per-address", options.net.max_connections_per_address, "Connections from one IP address");
    const auto set_unsent = [&options](std::size_t mebibytes) {
        options.net.max_unsent_bytes = mebibytes * net::mebibyte;
        options.net.max_unsent_bytes_per_address = options.net.max_unsent_bytes / 8;
    };
    cli.add_option_function<std::size_t>("--max-unsent-mib", set_unsent,
                                         "Output that may wait for slow readers; one IP address gets an eighth")
        ->check(CLI::Range(1, 100'000'000).description(""))
        ->type_name("N")
        ->default_str(std::to_string(options.net.max_unsent_bytes / net::mebibyte))
        ->group("Limits");
    add("--max-guests-per-hour", limits.guests_per_hour, "New guests from one IP address; half may come at once");
    add("--max-wrong-codes-per-minute", limits.wrong_codes_per_minute, "Wrong codes from one IP address");
    add("--max-lookups-per-second", limits.lookups_per_second,
        "HTTP requests from one IP address for games, the leaderboard and QR codes; ten times as many may come at "
        "once");
    add("--max-requests-per-second", limits.requests_per_second,
        "Requests on one connection; four times as many may come at once");
    add("--max-chat-per-minute", limits.chat_per_minute, "Chat messages from one player; a sixth may come at once");
    add("--max-work-per-second", limits.work_per_second,
        "Work for one IP address, where a short request is 1. A player gets a fifth. Further requests wait");
    add("--max-stored-mb-per-day", limits.stored_mb_per_day,
        "What one IP address may add to the database; half may come at once");
    cli.add_option("--min-free-disk-mb", options.min_free_disk_mb,
                   "With less free beside a SQLite file, no new game starts (default: 200, or a tenth of a small disk)")
        ->check(CLI::Range(0, 100'000'000).description(""))
        ->type_name("N")
        ->group("Limits");
    cli.add_option("--max-database-mb", options.max_database_mb, "With a larger database, no new game starts")
        ->check(CLI::Range(1, 100'000'000).description(""))
        ->type_name("N")
        ->group("Limits");
    add("--max-rooms", limits.rooms, "Open rooms in all");
    add("--max-rooms-per-player", limits.rooms_per_player, "Unfinished rooms that one player hosts or sits in");
    add("--max-rooms-per-connection", limits.rooms_per_connection, "Rooms that one connection is in");
    add("--max-spectators", limits.spectators_per_room, "Spectators' connections in one room");
    using std::chrono::seconds;
    add_period<seconds>(cli, "--handshake-timeout", options.net.handshake_timeout, 0.01,
                        "Time to finish TLS and an HTTP request")
        ->group("Limits");
    add_period<seconds>(cli, "--hello-timeout", options.core.periods.hello, 0.01, "Time to say hello")->group("Limits");
    add_period<seconds>(cli, "--ping-interval", options.net.ping_interval, 0.01,
                        "Between pings. A peer silent for two is dropped")
        ->group("Limits");
}

/// Gives each flag an environment variable: --max-rooms can also be set with MARIENBAD_MAX_ROOMS.
void bind_variables(CLI::App& cli) {
    for (CLI::Option* option : cli.get_options()) {
        std::string name = "MARIENBAD_" + option->get_lnames().front();
        std::ranges::transform(name, name.begin(),
                               [](unsigned char letter) { return letter == '-' ? '_' : std::toupper(letter); });
        option->envname(name);
    }
}

/// From version 2.4, CLI11 silently ignores an environment variable with an invalid value. This makes it an error.
void check_variables(CLI::App& cli) {
    for (CLI::Option* option : cli.get_options()) {
        const std::string name = option->get_envname();
        const char* value = name.empty() ? nullptr : std::getenv(name.c_str());
        if (value != nullptr && *value != '\0' && option->count() == 0) {
            option->add_result(value)->run_callback();
        }
    }
}

/// Validates `--public-url`, allows its origin, and uses its path as the default path prefix.
void apply_public_url(Options& options) {
    namespace urls = boost::urls;
    std::string& text = options.core.public_url;
    // Boost.URL accepts only ASCII, so each other byte, as in an international host name, is validated as an x.
    std::string ascii = text;
    std::ranges::replace_if(
        ascii, [](unsigned char byte) { return byte >= 0x80; }, 'x');
    const auto url = urls::parse_absolute_uri(ascii);
    if (!url || (url->scheme_id() != urls::scheme::http && url->scheme_id() != urls::scheme::https) ||
        url->encoded_host().empty() || url->has_userinfo() || url->has_query() ||
        (url->has_port() && url->port_number() == 0)) {
        throw CLI::ValidationError("--public-url", "must be a URL such as https://example.org/nim");
    }
    text.replace(0, url->scheme().size(), urls::to_string(url->scheme_id()));
    const std::size_t path_begins = text.size() - url->encoded_path().size();
    options.net.allowed_origins.push_back(text.substr(0, path_begins));
    if (options.path_prefix.empty()) {
        options.path_prefix = text.substr(path_begins);
    }
}

/// Returns `--ssh-url` as ssh://HOST[:PORT]. People paste it into a shell, so only a plain host name or IP address
/// passes.
std::string checked_ssh_url(const std::string& given) {
    const std::string text = boost::to_lower_copy(boost::trim_copy(given));
    const std::string whole = (text.find("://") == std::string::npos ? "ssh://" : "") + text;
    const auto url = boost::urls::parse_absolute_uri(whole);
    const std::string host = url ? std::string(url->encoded_host()) : "";
    if (host.empty() || host.starts_with('-') ||
        host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_[:]") != std::string::npos ||
        url->scheme() != "ssh" || url->has_userinfo() || url->has_query() || url->encoded_path().size() > 1 ||
        (url->has_port() && url->port_number() == 0)) {
        throw CLI::ValidationError("--ssh-url", "must be a URL with no user name, such as ssh://example.org:2222");
    }
    constexpr std::uint16_t usual_port = 22;
    const bool needs_port = url->has_port() && url->port_number() != usual_port;
    return "ssh://" + host + (needs_port ? fmt::format(":{}", url->port_number()) : "");
}

/// Fills in the derived settings, and throws if the options contradict each other.
void settle(Options& options) {
    const auto trim_slashes = [](std::string& text) { text.erase(text.find_last_not_of('/') + 1); };
    trim_slashes(options.core.public_url);
    if (!options.core.public_url.empty()) {
        apply_public_url(options);
    }
    if (!options.core.ssh_url.empty()) {
        options.core.ssh_url = checked_ssh_url(options.core.ssh_url);
    }
    options.push = options.push && options.core.public_url.starts_with("https://");
    trim_slashes(options.path_prefix);
    if (!options.path_prefix.empty() && !options.path_prefix.starts_with('/')) {
        options.path_prefix.insert(0, "/");
    }
    if (!options.core.limits.enforced) {
        options.net.max_connections_per_address = 0;
        options.net.max_unsent_bytes_per_address = 0;
    }
    const bool postgres = store::is_postgres_url(options.database);
    if (options.database.empty() || (!postgres && options.database.find("://") != std::string::npos)) {
        throw CLI::ValidationError("--database", "must be the path of a file, or a postgresql:// URL");
    }
    if (!postgres && !options.bus.empty()) {
        throw CLI::ValidationError("--bus", "needs --database postgresql://..., which the nodes share");
    }
    if (!postgres && options.command == Options::Command::import) {
        throw CLI::ValidationError("import", "needs --database postgresql://... to import into");
    }
    if (postgres && options.command == Options::Command::restore) {
        throw CLI::ValidationError("restore", "replaces a SQLite file. For PostgreSQL use pg_restore");
    }
    if (options.key_file.empty()) {
        options.key_file =
            std::filesystem::path(postgres ? default_database() : options.database).replace_filename("operator.key");
        options.key_file_is_default = true;
    } else if (options.command == Options::Command::serve) {
        options.core.operator_key = core::Digest{sha256(read_operator_key(options.key_file))};
    }
    if (options.command == Options::Command::serve) {
        options.core.refused_words = read_refused_words(options.words_file);
    }
    if (postgres && options.command == Options::Command::backup) {
        throw CLI::ValidationError("backup", "copies a SQLite file. For PostgreSQL use pg_dump");
    }
}

std::variant<Options, int> parse_once(int argc, const char* const* argv) {
    Options options;
    options.database = default_database();
    options.net.port = protocol::default_port;
    options.net.max_message_bytes = protocol::max_request_bytes;

    CLI::App cli("The Marienbad game server. Each option can also be set by the variable shown with it.",
                 "marienbad-server");
    cli.set_help_flag();
    add_serving_options(cli, options);
    add_hosting_options(cli, options);
    add_push_options(cli, options);
    add_limit_options(cli, options);
    bind_variables(cli);
    cli.set_help_flag("-h,--help", "Show this help");
    cli.set_version_flag("--version", "marienbad-server " MARIENBAD_VERSION);
    const auto add_command = [&](const char* name, Options::Command command, const char* help) {
        auto* subcommand = cli.add_subcommand(name, help)->fallthrough();
        subcommand->add_option("FILE", options.file, "A SQLite file")->required(command != Options::Command::check);
        subcommand->callback([&options, command] { options.command = command; });
        return subcommand;
    };
    add_command("backup", Options::Command::backup, "Copy the database to FILE, even while a server is using it")
        ->add_option("--keep", options.keep, "FILE is a folder: add a dated copy to it, and keep the newest N")
        ->check(CLI::Range(1, 100'000).description(""))
        ->type_name("N");
    add_command("restore", Options::Command::restore,
                "Check the backup FILE and put it in the database's place, keeping the old one");
    add_command("check", Options::Command::check, "Examine all of the database, or of FILE, and change nothing");
    add_command("import", Options::Command::import, "Move the SQLite database FILE into an empty PostgreSQL one");
    cli.add_subcommand("operator-link", "Print a link that opens /admin signed in. Makes the key if there is none")
        ->fallthrough()
        ->callback([&options] { options.command = Options::Command::operator_link; });
    cli.require_subcommand(0, 1);
    try {
        cli.parse(argc, argv);
        check_variables(cli);
        settle(options);
    } catch (const CLI::ParseError& error) {
        return cli.exit(error) == 0 ? 0 : 2;
    } catch (const std::runtime_error& failure) {
        fmt::print(stderr, "marienbad-server: {}\n", failure.what());
        return 2;
    }
    return options;
}

}  // namespace

std::variant<Options, int> parse_options(int argc, const char* const* argv) {
    auto parsed = parse_once(argc, argv);
    const auto* options = get_if<Options>(&parsed);
    const bool names_no_server = options != nullptr && options->command == Options::Command::operator_link &&
                                 options->key_file_is_default && options->database == default_database();
    return names_no_server && adopt_service_settings(options->database) ? parse_once(argc, argv) : parsed;
}

}  // namespace marienbad::app
