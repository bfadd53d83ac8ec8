#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "client-cli/connection/address.hpp"

namespace marienbad::client {

/// Tokens, one file for each server and name, under `$XDG_STATE_HOME/marienbad/` and readable by their owner alone.
class Identities {
public:
    Identities();

    /// The name last used, else the login name, if that will do as one.
    [[nodiscard]] std::optional<std::string> default_name() const;
    void remember_name(const std::string& name) const;

    [[nodiscard]] std::optional<std::string> token(const ServerAddress& server, const std::string& name) const;
    /// A different token that was there is set aside, not lost. Throws Failure if it cannot be saved.
    void save(const ServerAddress& server, const std::string& name, const std::string& token) const;
    /// Whether a server has ever been reached by TLS at this host and port. Its token then never goes in clear.
    [[nodiscard]] bool is_known_by_tls(const ServerAddress& server) const;
    void remember_tls(const ServerAddress& server) const;
    [[nodiscard]] std::filesystem::path tls_record(const ServerAddress& server) const;
    /// Records which engine plays as this identity. Returns the last one, if there was one.
    [[nodiscard]] std::optional<std::string> exchange_command(const ServerAddress& server, const std::string& name,
                                                              const std::string& command) const;
    void forget(const ServerAddress& server, const std::string& name) const;

private:
    [[nodiscard]] std::filesystem::path file_of(const ServerAddress& server, const std::string& name) const;
    void write(const std::filesystem::path& file, const std::string& line) const;

    std::filesystem::path folder_;
};

}  // namespace marienbad::client
