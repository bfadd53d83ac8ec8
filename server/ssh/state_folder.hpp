#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <libssh/libssh.h>

namespace marienbad::ssh {

/// What the gateway keeps on disk: its host key, and a folder for each visitor's public key, where the terminal client
/// stores that visitor's token. Only the gateway's user can read any of it.
class StateFolder {
public:
    /// Creates the folder if it is missing. Throws std::runtime_error if it cannot be used.
    StateFolder(std::filesystem::path folder, int max_keys);

    /// Reads the host key, which is made on the first start. The caller owns the result.
    [[nodiscard]] ssh_key host_key() const;
    /// The folder for a public key. The client creates it once the server has given the visitor an identity. Empty if
    /// the key is new and there is no room for more.
    [[nodiscard]] std::optional<std::filesystem::path> folder_for(const std::string& fingerprint) const;

private:
    std::filesystem::path folder_;
    int max_keys_;
};

}  // namespace marienbad::ssh
