#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <tuple>

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "server/ssh/listener.hpp"
#include "server/ssh/visit.hpp"

int main(int argc, char** argv) {
    using namespace marienbad::ssh;
    try {
        const auto parsed = parse_options(argc, argv);
        if (const int* status = get_if<int>(&parsed)) {
            return *status;
        }
        const auto& options = get<Options>(parsed);
        if (::access(options.client.c_str(), X_OK) != 0) {
            throw std::runtime_error("The terminal client is missing. Put it at " + options.client.string());
        }
        std::ignore = std::signal(SIGPIPE, SIG_IGN);
        spdlog::set_default_logger(spdlog::stderr_logger_st("marienbad-ssh"));
        if (::geteuid() == 0) {
            spdlog::warn("the gateway needs no privileges, so run it as an ordinary user and not as root");
        }
        const StateFolder state(options.state_folder, options.max_keys);
        const HostSettings settings = host_settings(state.host_key());
        Listener listener(options, [&](int socket, const std::string& ip_address) {
            serve_visitor(options, state, settings.get(), socket, ip_address);
        });
        fmt::print("listening on {}\n", listener.url());
        std::ignore = std::fflush(stdout);
        listener.run();
        return EXIT_SUCCESS;
    } catch (const std::exception& failure) {
        std::ignore = std::fprintf(stderr, "marienbad-ssh: %s\n", failure.what());
        return EXIT_FAILURE;
    }
}
