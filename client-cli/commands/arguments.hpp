#pragma once

// Helpers for declaring subcommands and their options with CLI11.

#include <memory>

#include <CLI/CLI.hpp>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/options.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {

/// The values that the options are parsed into. The chosen command shares ownership, because it runs after the parser
/// is destroyed.
struct Arguments {
    struct RuleOptions {
        std::optional<std::vector<int>> rows;
        std::optional<protocol::LastItem> last;
        std::optional<int> max_take;
    };

    protocol::request::Create create;
    ReplayOptions replay;
    EngineOptions engine;
    protocol::request::EditTournament tournament;  ///< Also the terms of a tournament that is to be opened.
    std::string entrant;
    std::string new_name;
    RuleOptions rules;  ///< For a tournament.
    Export format = Export::text;
    std::optional<protocol::Status> status;
    std::string text;
    protocol::request::Report report;
    bool all = false;
    bool flag = false;  ///< The subcommand's main switch: --json, --rated or --yes.
};

/// Adds an option that is converted by `parse`. If that fails, the error message says that the text is not `expected`.
template <class Value, class Parse>
CLI::Option* add_parsed(CLI::App& cli, const char* name, Value& value, Parse parse, const char* type, const char* help,
                        const char* expected) {
    const auto set = [&value, parse, name, expected](const std::string& text) {
        const auto parsed = parse(text);
        if (!parsed) {
            throw CLI::ValidationError(name, "\"" + protocol::printable(text, 80) + "\" is not " + expected + ".");
        }
        value = *parsed;
    };
    return cli.add_option_function<std::string>(name, set, help)->type_name(type);
}

/// An option that takes all the remaining words as one text, so that a code, a name or a reason needs no quotes.
CLI::Option* add_words(CLI::App* command, const char* name, auto& text, const char* help) {
    const auto set = [&text](const Lines& words) { text = CLI::detail::join(words, " "); };
    return command->add_option_function<Lines>(name, set, help)->type_name("");
}

template <class Enum>
std::optional<Enum> parse_name(const std::string& text) {
    return protocol::from_name<Enum>(lowered(text));
}

/// Adds subcommands that share one set of arguments.
class Commands {
public:
    Commands(CLI::App& cli, Invocation& invocation,
             std::shared_ptr<Arguments> arguments = std::make_shared<Arguments>())
        : given(std::move(arguments)), cli_(cli), invocation_(invocation) {}

    /// Adds a subcommand, such as `admin`, that has subcommands of its own.
    [[nodiscard]] Commands add_group(const char* name, const char* help) const {
        return {*cli_.add_subcommand(name, help)->fallthrough()->require_subcommand(1), invocation_, given};
    }
    [[nodiscard]] CLI::App& cli() const { return cli_; }

    /// Adds a subcommand that runs `action(account, fields...)`. The fields are parts of `given`, and are read after
    /// parsing.
    template <class Action, class... Fields>
    CLI::App* add(const char* name, const char* help, Action action, Fields&... fields) const {
        const auto run = [keep_alive = given, action, &fields...](Account& account) {
            std::invoke(action, account, fields...);
        };
        return cli_.add_subcommand(name, help)->fallthrough()->callback([&chosen = invocation_.command, run] {
            chosen = run;
        });
    }
    /// Adds a subcommand whose only option is --json.
    CLI::App* add_listing(const char* name, const char* help, void (*list)(Account&, bool)) const {
        auto* command = add(name, help, list, given->flag);
        command->add_flag("--json", given->flag, "As JSON");
        return command;
    }
    void add_for_room(const char* name, const char* help, void (*action)(Account&, const std::string&)) const {
        add_words(add(name, help, action, given->text), "CODE_OR_LINK", given->text, "The room")->required();
    }

    const std::shared_ptr<Arguments> given;

private:
    CLI::App& cli_;
    Invocation& invocation_;
};

/// Sends a request that holds nothing but the code of a room or a tournament.
template <class Request>
void ask_about(Account& account, const std::string& code_or_link) {
    const std::string code = resolve_destination(account, code_or_link).room.str();
    account.session().ask(Request{{code}});
}
// tournament_options.cpp
void add_tournament_commands(const Commands& parent);
// admin.cpp
void add_admin_commands(const Commands& parent);

}  // namespace marienbad::client
