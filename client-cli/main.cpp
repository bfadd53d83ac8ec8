#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <tuple>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/options.hpp"
#include "client-cli/engine/keeper.hpp"

int main(int argc, char** argv) {
    using namespace marienbad::client;
    try {
        if (argc > 1 && argv[0] == keeper::name) {
            return keeper::run(argv + 1);
        }
        std::ignore = std::signal(SIGPIPE, SIG_IGN);
        const auto parsed = parse_invocation(argc, argv);
        if (const int* status = get_if<int>(&parsed)) {
            return *status;
        }
        const auto& invocation = get<Invocation>(parsed);
        if (invocation.connection.visitor_ip) {
            Terminal::assume_xterm_if_unknown();
        }
        Loop loop;
        Console console(loop, invocation.plain);
        Account account(loop, console, invocation.server, invocation.connection, invocation.name);
        run_until_done(account, invocation.command);
        return EXIT_SUCCESS;
    } catch (const std::exception& failure) {
        std::ignore = std::fprintf(stderr, "marienbad: %s\n", failure.what());
        return EXIT_FAILURE;
    }
}
