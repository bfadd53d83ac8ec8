#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <tuple>

#include <openssl/x509.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/options.hpp"
#include "client-cli/engine/keeper.hpp"
#include "protocol/authorities.hpp"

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
        marienbad::protocol::adopt_system_authorities(X509_get_default_cert_file());
        Terminal::choose_description(invocation.connection.visitor_ip.has_value());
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
