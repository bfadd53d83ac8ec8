// `marienbad admin`: the operator's commands.

#include <fstream>
#include <map>
#include <regex>

#include <fmt/format.h>

#include "client-cli/commands/arguments.hpp"
#include "client-cli/screen/moderation_view.hpp"
#include "client-cli/screen/tournament_text.hpp"
#include "protocol/json_writer.hpp"

namespace marienbad::client {
namespace {

namespace requests = protocol::request;

struct AdminArguments {
    std::string key_file;
    std::string whom;
    std::optional<std::string> text;
    std::string title;
    requests::Sanction sanction;
    std::int64_t report = 0;
    bool as_json = false;
};

/// Parses a duration such as `90s`, `30 min`, `2h` or `7 days` into milliseconds.
std::optional<std::int64_t> parse_length(const std::string& text) {
    static const std::map<char, std::int64_t> units{
        {'s', 1000}, {'m', 60'000}, {'h', 3'600'000}, {'d', 86'400'000}, {'w', 604'800'000}};
    const std::string plain = lowered(protocol::trimmed(text)).substr(0, 40);
    std::smatch found;
    if (!std::regex_match(plain, found,
                          std::regex(R"((\d{1,6}) *(s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?|w|weeks?))"))) {
        return std::nullopt;
    }
    return std::stoll(found[1]) * units.at(found.str(2).front());
}

std::string read_key(const std::string& path) {
    if (path.empty()) {
        throw Failure("Name the operator's key with --key-file or MARIENBAD_OPERATOR_KEY_FILE.");
    }
    std::ifstream file(path);
    std::array<char, 4096> bytes{};
    file.read(bytes.data(), bytes.size());
    if (file.gcount() == 0) {
        throw Failure(fmt::format("No key can be read from {}.", protocol::printable(path)));
    }
    return std::string(protocol::key_in({bytes.data(), static_cast<std::size_t>(file.gcount())}));
}

/// Carries out the operator's commands.
class Operator {
public:
    Operator(Account& account, const AdminArguments& args) : given(args), account_(account) {
        const requests::Operate operate{read_key(given.key_file)};
        account.require_secure_connection();
        account.session().ask(operate);
        account.session().follow({}, operate);
    }

    /// Prints every page, as lines or as one JSON object a page.
    template <class Request>
    void list(Request request) {
        constexpr int most_pages = 2000;
        for (int count = 0; count < most_pages; ++count) {
            const auto page = account_.session().ask(request);
            account_.console().print(given.as_json ? Lines{render::json(protocol::to_json(page))}
                                                   : render::moderation_page(page));
            if constexpr (requires { page.next; }) {
                request.after = page.next;
                if (page.next) {
                    continue;
                }
            }
            return;
        }
    }

    void act(const auto& request) {
        account_.session().ask(request);
        account_.console().print(given.as_json ? R"({"ok":true})" : "Done.");
    }

    /// The id of the player that the command names by an id, a link, or a name that nobody else has.
    [[nodiscard]] std::string player() {
        std::smatch id;
        if (std::regex_search(given.whom, id, std::regex(R"(\bp[0-9a-z]{12}\b)", std::regex::icase))) {
            return id.str();
        }
        auto found = account_.session().ask(requests::FindPlayers{given.whom});
        std::erase_if(found.players, [&](const auto& each) {
            const std::string wanted = protocol::folded(protocol::trimmed(given.whom));
            return protocol::folded(each.name) != wanted && protocol::folded(each.former_name) != wanted;
        });
        if (found.players.size() != 1) {
            throw Failure(found.players.empty() ? "Nobody has exactly that name. Look with: marienbad admin find TEXT"
                                                : fmt::format("Several have that name. Give the id:\n{}",
                                                              fmt::join(render::moderation_page(found), "\n")));
        }
        return found.players.front().id;
    }

    /// The code that the command names. Unlike other commands, this ignores the server in a link, so that the
    /// operator's key is never sent there.
    [[nodiscard]] std::string code() const {
        const auto destination = parse_destination(given.whom);
        if (!destination) {
            throw Failure(fmt::format("\"{}\" is not a code or a link.", protocol::printable(given.whom, 80)));
        }
        return destination->room.str();
    }

    const AdminArguments& given;

private:
    Account& account_;
};

struct AdminCommands {
    Commands commands;
    std::shared_ptr<AdminArguments> given = std::make_shared<AdminArguments>();

    CLI::App* add(const char* name, const char* help, std::function<void(Operator&)> action) const {
        return commands.add(name, help, [given = given, action = std::move(action)](Account& account) {
            Operator op(account, *given);
            action(op);
        });
    }
    CLI::App* add_about(const char* name, const char* help, const char* whom,
                        std::function<void(Operator&)> action) const {
        auto* command = add(name, help, std::move(action));
        command->add_option(whom, given->whom)->type_name("")->required();
        add_words(command, "REASON,--reason", given->text, "Why");
        return command;
    }
};

void add_admin_lists(const AdminCommands& admin) {
    admin.add("status", "Whether the server is healthy, how many are playing, the free disk and the reports",
              [](Operator& op) { op.list(requests::ServerStatus{}); });
    auto* online = admin.add("online", "Who is online, from where, and in which rooms",
                             [](Operator& op) { op.list(requests::Online{.search = op.given.text}); });
    add_words(online, "TEXT", admin.given->text, "Part of a name, or an id");
    auto* find = admin.add("find", "Find players, online or not; alone, those under a sanction",
                           [](Operator& op) { op.list(requests::FindPlayers{op.given.text}); });
    add_words(find, "TEXT", admin.given->text, "Part of a name, or an id");
    admin.add("rooms", "The open rooms and tournaments, private ones too",
              [](Operator& op) { op.list(requests::OpenRooms{}); });
    admin.add("reports", "The reports that wait, with their chat", [](Operator& op) { op.list(requests::Reports{}); });
    admin.add("log", "What operators have done, and why", [](Operator& op) { op.list(requests::Actions{}); });
}

void add_admin_sanctions(const AdminCommands& admin) {
    using protocol::SanctionKind;
    constexpr std::array helps{"Stop a player's chat", "Replace a player's name, and lock it", "Shut a player out"};
    constexpr const char* expected = "a length such as 30m, 2h or 7d";
    for (const auto kind : {SanctionKind::mute, SanctionKind::rename, SanctionKind::ban}) {
        const auto index = static_cast<std::size_t>(kind);
        auto* command = admin.add_about(names_of(kind).at(index), helps.at(index), "PLAYER", [kind](Operator& op) {
            requests::Sanction sanction = op.given.sanction;
            sanction.player = op.player();
            sanction.kind = kind;
            sanction.reason = op.given.text.value_or("");
            op.act(sanction);
        });
        command->get_option("--reason")->required()->description("Why. The player is shown this");
        add_parsed(*command, "--for", admin.given->sanction.for_ms, parse_length, "30m|2h|7d",
                   "(default: until pardoned)", expected);
        if (kind == SanctionKind::ban) {
            add_parsed(*command, "--address-for", admin.given->sanction.address_for_ms, parse_length, "30m|2h|7d",
                       "Also refuse new guests from their IP address", expected);
        }
    }
    admin.add_about("pardon", "Lift a player's sanctions", "PLAYER", [](Operator& op) {
        op.act(requests::Pardon{op.player(), op.given.text});
    });
}

void add_admin_tournament_commands(const AdminCommands& admin) {
    admin.add_about("stop", "Stop a tournament", "CODE_OR_LINK", [](Operator& op) {
        op.act(requests::Stop{{op.code()}, op.given.text});
    });
    const auto set_public = [](bool listed) {
        return [listed](Operator& op) { op.act(requests::EditTournament{{op.code()}, {}, {}, listed, op.given.text}); };
    };
    admin.add_about("hide", "Take a tournament and its games out of the public lists", "CODE_OR_LINK",
                    set_public(false));
    admin.add_about("unhide", "Make a tournament public", "CODE_OR_LINK", set_public(true));
    auto* retitle = admin.add("retitle", "Give a tournament another title", [](Operator& op) {
        op.act(requests::EditTournament{{op.code()}, {}, op.given.title, {}, op.given.text});
    });
    retitle->add_option("CODE_OR_LINK", admin.given->whom)->type_name("")->required();
    add_words(retitle, "TITLE", admin.given->title, "The new title")->required();
    add_words(retitle, "--reason", admin.given->text, "Why");
}

}  // namespace

void add_admin_commands(const Commands& parent) {
    const AdminCommands admin{parent.add_group("admin", "For the server's operator")};
    CLI::App& cli = admin.commands.cli();
    cli.add_option("--key-file,--operator-key-file", admin.given->key_file, "The server's key file, or a copy")
        ->envname("MARIENBAD_OPERATOR_KEY_FILE")
        ->type_name("FILE");
    cli.add_flag("--json", admin.given->as_json, "As JSON, a page on each line");
    add_admin_lists(admin);
    add_admin_sanctions(admin);
    admin.add_about("close", "Close a room", "CODE_OR_LINK", [](Operator& op) {
        op.act(requests::Close{{op.code()}, op.given.text});
    });
    add_admin_tournament_commands(admin);
    auto* dismiss = admin.add("dismiss", "Take a report off the list", [](Operator& op) {
        op.act(requests::DismissReport{op.given.report, op.given.text});
    });
    dismiss->add_option("REPORT", admin.given->report, "Its number")->type_name("")->required();
    add_words(dismiss, "REASON,--reason", admin.given->text, "Why");
    auto* announce = admin.add("announce", "Tell everyone, and all who come until it is cleared",
                               [](Operator& op) { op.act(requests::Announce{op.given.text}); });
    add_words(announce, "TEXT", admin.given->text, "What to say");
    announce->add_flag("--clear")->description("Take it down");
    announce->require_option(1);
}

}  // namespace marienbad::client
