#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "client-cli/connection/address.hpp"

namespace marienbad::client {

/// Stores the user's sign-in tokens under `$XDG_STATE_HOME/marienbad/`. Each server and name has one file, which only
/// its owner can read.
class Identities {
public:
    /// An ssh visitor has one token, whatever their name or the server's address. The gateway sets XDG_STATE_HOME to a
    /// folder for their public key. For a visitor with no key it sets none, and then nothing is stored.
    explicit Identities(bool is_visitor);

    [[nodiscard]] bool stores_anything() const { return !folder_.empty(); }
    /// The last choices in a form, as one line.
    [[nodiscard]] std::string choices(const std::string& form) const;
    void remember_choices(const std::string& form, const std::string& line) const;

    /// The name last used, or else the login name. Empty if that is not a valid player name.
    [[nodiscard]] std::optional<std::string> default_name() const;
    void remember_name(const std::string& name) const;

    [[nodiscard]] std::optional<std::string> token(const ServerAddress& server, const std::string& name) const;
    /// If a different token is already stored, it is kept in a `.replaced` file. Throws Failure if writing fails.
    void save(const ServerAddress& server, const std::string& name, const std::string& token) const;
    /// Whether this server has ever been reached by TLS. If so, its token must never be sent unencrypted.
    [[nodiscard]] bool is_known_by_tls(const ServerAddress& server) const;
    void remember_tls(const ServerAddress& server) const;
    [[nodiscard]] std::filesystem::path tls_record(const ServerAddress& server) const;
    /// Records the engine command that plays as this identity, and returns the command that was recorded before.
    [[nodiscard]] std::optional<std::string> exchange_command(const ServerAddress& server, const std::string& name,
                                                              const std::string& command) const;
    void forget(const ServerAddress& server, const std::string& name) const;

private:
    [[nodiscard]] std::filesystem::path file_of(const ServerAddress& server, const std::string& name) const;
    /// Empty if nothing is stored.
    [[nodiscard]] std::filesystem::path in_folder(const std::string& name) const {
        return stores_anything() ? folder_ / name : "";
    }
    void write(const std::filesystem::path& file, const std::string& line) const;

    bool is_visitor_;
    std::filesystem::path folder_;
};

}  // namespace marienbad::client
