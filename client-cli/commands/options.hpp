#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "client-cli/connection/account.hpp"

namespace marienbad::client {

struct Invocation {
    ServerAddress server;
    ConnectionOptions connection;
    std::optional<std::string> name;
    std::function<void(Account&)> command;
    bool plain = false;
};

/// Parses the command line. For --help, --version or a usage error, prints the message and returns the exit status
/// instead.
[[nodiscard]] std::variant<Invocation, int> parse_invocation(int argc, const char* const* argv);

}  // namespace marienbad::client
