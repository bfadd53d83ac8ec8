#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <tuple>

#include <fmt/core.h>
#include <openssl/crypto.h>
#include <sys/resource.h>

#include "server/app/application.hpp"
#include "server/app/backend.hpp"
#include "server/app/logging.hpp"

namespace {

void prepare_process() {
    // A closed pipe and a file that may not grow are errors to handle, not reasons to die.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    // After TLS, nats.c frees a table of OpenSSL's, which OpenSSL would free again at exit. This must be its first
    // call.
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);
    rlimit descriptors{};
    if (::getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
        descriptors.rlim_cur = descriptors.rlim_max;
        ::setrlimit(RLIMIT_NOFILE, &descriptors);
    }
}

void run(const marienbad::app::Options& options) {
    using namespace marienbad;
    app::set_up_logging(options.log_level, options.log_json);
    switch (options.command) {
        case app::Options::Command::serve:
            app::serve(options);
            break;
        case app::Options::Command::backup:
            store::back_up(options.database, options.file);
            fmt::print("Copied {} to {}.\n", options.database, options.file);
            break;
        case app::Options::Command::import:
            fmt::print("Imported {} rows from {}.\n", app::import_database(options.file, options.database),
                       options.file);
            break;
    }
}

}  // namespace

int main(int argc, char** argv) {
    try {
        const auto parsed = marienbad::app::parse_options(argc, argv);
        if (const int* status = std::get_if<int>(&parsed)) {
            return *status;
        }
        prepare_process();
        run(std::get<marienbad::app::Options>(parsed));
        return EXIT_SUCCESS;
    } catch (const std::exception& failure) {
        std::ignore = std::fprintf(stderr, "marienbad-server: %s\n", failure.what());
        return EXIT_FAILURE;
    }
}
