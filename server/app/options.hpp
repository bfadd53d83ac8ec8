#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <variant>

#include "server/model/settings.hpp"
#include "server/net/options.hpp"

namespace marienbad::app {

struct Options {
    enum class Command : std::uint8_t { serve, backup, import, restore, check, operator_link };

    Command command = Command::serve;
    std::string file;      ///< The FILE argument of the subcommand.
    std::size_t keep = 0;  ///< With `backup --keep`: how many copies to keep in the folder `file`.
    std::string key_file;
    /// No flag has named `key_file`, so it is the default one, which may be made or deleted while the server runs.
    bool key_file_is_default = false;
    std::string words_file;
    std::string database;
    std::string bus;
    std::string path_prefix;  ///< Empty, or a path such as `/nim`.
    std::chrono::microseconds commit_interval{400};
    std::optional<std::uintmax_t> min_free_disk_mb;
    std::optional<std::uintmax_t> max_database_mb;
    bool public_metrics = false;
    bool push = true;
    std::vector<std::string> push_origins;  ///< If empty, the browsers' own push services are allowed.
    std::string push_ca_file;
    std::string log_level = "info";
    bool log_json = false;
    net::Options net;
    core::Settings core;
};

/// Reads the command line and the MARIENBAD_* variables. For --help, --version or an invalid option it prints the
/// message and returns the exit status instead.
[[nodiscard]] std::variant<Options, int> parse_options(int argc, const char* const* argv);

}  // namespace marienbad::app
