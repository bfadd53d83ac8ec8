#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <tuple>

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/x509.h>
#include <sys/resource.h>

#include "protocol/authorities.hpp"
#include "server/app/application.hpp"
#include "server/app/backend.hpp"
#include "server/app/logging.hpp"
#include "server/app/operator_key.hpp"
#include "server/store/backup.hpp"
#include "server/store/postgres.hpp"

/// jemalloc's settings. Without its background thread, it returns memory to the system only during allocations.
extern "C" const char* const malloc_conf = "background_thread:true,narenas:1";

namespace {

void prepare_process(marienbad::app::Options& options) {
    // A closed pipe or the file size limit should make a write fail, and not kill the process.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    // After using TLS, nats.c frees an OpenSSL table that OpenSSL would free again at exit. This call turns that
    // clean-up off, and works only if it is the first call to OpenSSL.
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);
    const std::string authorities = marienbad::protocol::adopt_system_authorities(X509_get_default_cert_file());
    if (options.push_ca_file.empty()) {
        options.push_ca_file = authorities;  // libcurl has a default of its own, and ignores SSL_CERT_FILE.
    }
    rlimit descriptors{};
    if (::getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
        descriptors.rlim_cur = descriptors.rlim_max;
        ::setrlimit(RLIMIT_NOFILE, &descriptors);
    }
}

void back_up(const marienbad::app::Options& options) {
    std::string copy = options.file;
    if (options.keep > 0) {
        copy = marienbad::store::back_up_into(options.database, options.file, options.keep);
    } else {
        marienbad::store::back_up(options.database, options.file);
    }
    fmt::print("Copied {} to {}.\n", options.database, copy);
}

void check(const std::string& location) {
    using namespace marienbad::store;
    const Findings found =
        is_postgres_url(location) ? examine(*std::make_unique<Postgres>(location)) : examine(location);
    fmt::print("Read {} open rooms and {} games.\n", found.rooms, found.games);
    if (found.unreadable > 0) {
        throw Damage(fmt::format("{} of them cannot be read. A server leaves those out, and serves the rest.\n  {}",
                                 found.unreadable, fmt::join(found.first_unreadable, "\n  ")));
    }
    fmt::print("All is sound.\n");
}

void run(const marienbad::app::Options& options) {
    using namespace marienbad;
    app::set_up_logging(options.log_level, options.log_json);
    switch (options.command) {
        case app::Options::Command::serve:
            app::serve(options);
            break;
        case app::Options::Command::backup:
            back_up(options);
            break;
        case app::Options::Command::restore: {
            const auto kept = store::restore(options.file, options.database);
            fmt::print("Restored {} to {}.{}\n", options.file, options.database,
                       kept.empty() ? "" : " What was there is kept as " + kept.string() + ".");
            break;
        }
        case app::Options::Command::check:
            check(options.file.empty() ? options.database : options.file);
            break;
        case app::Options::Command::import:
            fmt::print("Imported {} rows from {}.\n", app::import_database(options.file, options.database),
                       options.file);
            break;
        case app::Options::Command::operator_link:
            fmt::print("{}\n", app::operator_link(options));
            break;
    }
}

}  // namespace

int main(int argc, char** argv) {
    try {
        auto parsed = marienbad::app::parse_options(argc, argv);
        if (const int* status = get_if<int>(&parsed)) {
            return *status;
        }
        auto& options = get<marienbad::app::Options>(parsed);
        prepare_process(options);
        run(options);
        return EXIT_SUCCESS;
    } catch (const std::exception& failure) {
        std::ignore = std::fprintf(stderr, "marienbad-server: %s\n", failure.what());
        return EXIT_FAILURE;
    }
}
