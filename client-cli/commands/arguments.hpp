#pragma once

// What the subcommands are declared with.

#include <memory>

#include <CLI/CLI.hpp>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/options.hpp"
#include "client-cli/engine/engine.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {

/// What the subcommands' options fill in. It is shared with the command, which runs after parsing.
struct Arguments {
    protocol::request::Create wish;
    ReplayWish replay;
    EngineWish engine;
    protocol::request::OpenTournament tournament;
    Export format = Export::text;
    std::optional<protocol::Status> status;
    std::string text;
    protocol::request::Report report;
    bool all = false;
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

template <class Enum>
std::optional<Enum> parse_name(const std::string& text) {
    return protocol::from_name<Enum>(lowered(text));
}

/// Adds subcommands that share one set of arguments.
class Commands {
public:
    using Action = std::function<void(Account&, const Arguments&)>;

    Commands(CLI::App& cli, Invocation& invocation,
             std::shared_ptr<Arguments> arguments = std::make_shared<Arguments>())
        : given(std::move(arguments)), cli_(cli), invocation_(invocation) {}

    /// The same arguments, for the subcommands of `parent`.
    [[nodiscard]] Commands under(CLI::App& parent) const { return {parent, invocation_, given}; }
    [[nodiscard]] CLI::App& cli() const { return cli_; }

    CLI::App* add(const char* name, const char* help, Action action) const {
        return cli_.add_subcommand(name, help)
            ->fallthrough()
            ->callback([&invocation = invocation_, given = given, action = std::move(action)] {
                invocation.command = [given, action](Account& account) { action(account, *given); };
            });
    }
    /// One whose only option is --json.
    CLI::App* add_listing(const char* name, const char* help, void (*list)(Account&, bool)) const {
        auto* command = add(name, help, [list](Account& account, const Arguments& args) { list(account, args.flag); });
        command->add_flag("--json", given->flag, "As JSON");
        return command;
    }
    /// A code or a name may be typed with a space in it, and no quotes.
    CLI::Option* add_text(CLI::App* command, const char* name, const char* help) const {
        const auto set = [given = given](const std::vector<std::string>& parts) {
            given->text = CLI::detail::join(parts, " ");
        };
        return command->add_option_function<std::vector<std::string>>(name, set, help)->type_name("");
    }
    void add_for_room(const char* name, const char* help, void (*act)(Account&, const std::string&)) const {
        add_text(add(name, help, [act](Account& account, const Arguments& args) { act(account, args.text); }),
                 "CODE_OR_LINK", "The room")
            ->required();
    }

    const std::shared_ptr<Arguments> given;

private:
    CLI::App& cli_;
    Invocation& invocation_;
};

using Given = const Arguments&;
// tournament_options.cpp
void add_tournament_commands(const Commands& parent);
// admin.cpp
void add_admin_commands(const Commands& parent);

}  // namespace marienbad::client
