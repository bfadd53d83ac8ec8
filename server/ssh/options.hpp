#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <variant>

namespace marienbad::ssh {

struct Options {
    std::string server;  ///< The game server's URL, as the terminal client takes it.
    std::string ca_file;
    std::string host;
    std::uint16_t port = 2222;
    std::filesystem::path state_folder;
    std::filesystem::path client;  ///< The terminal client's program, which is in the same folder as the gateway's.
    int max_connections = 500;
    int max_connections_per_address = 50;
    int max_keys = 100'000;
    std::chrono::seconds auth_timeout{60};
    std::chrono::seconds idle_timeout{3600};
};

/// For --help, --version or a usage error, prints the message and returns the exit status instead.
[[nodiscard]] std::variant<Options, int> parse_options(int argc, const char* const* argv);

}  // namespace marienbad::ssh
