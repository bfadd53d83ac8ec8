#include "server/ssh/state_folder.hpp"

#include <iterator>
#include <stdexcept>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

namespace marienbad::ssh {
namespace {

namespace fs = std::filesystem;

/// Writes under another name first, so that a crash cannot leave half a key.
void write_new_key(const fs::path& file) {
    const std::string partial = file.string() + ".partial";
    ssh_key key = nullptr;
    const bool written = ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, &key) == SSH_OK &&
                         ssh_pki_export_privkey_file(key, nullptr, nullptr, nullptr, partial.c_str()) == SSH_OK;
    ssh_key_free(key);
    const int descriptor = ::open(partial.c_str(), O_RDONLY);
    const bool synced = written && ::fsync(descriptor) == 0;
    ::close(descriptor);
    if (!synced) {
        throw std::runtime_error(fmt::format("Cannot write the host key to {}.", file.string()));
    }
    fs::rename(partial, file);
}

}  // namespace

StateFolder::StateFolder(fs::path folder, int max_keys) : folder_(std::move(folder)), max_keys_(max_keys) {
    ::umask(S_IRWXG | S_IRWXO);
    std::error_code error;
    fs::create_directories(folder_ / "keys", error);
    if (error || ::access((folder_ / "keys").c_str(), W_OK) != 0) {
        throw std::runtime_error(
            fmt::format("Cannot write to the state folder {}: {}. Choose another with --state-dir.", folder_.string(),
                        error ? error.message() : std::generic_category().message(errno)));
    }
}

ssh_key StateFolder::host_key() const {
    const fs::path file = folder_ / "host_key";
    if (!fs::exists(file)) {
        write_new_key(file);
    }
    ssh_key key = nullptr;
    if (ssh_pki_import_privkey_file(file.c_str(), "", nullptr, nullptr, &key) != SSH_OK ||
        ssh_key_type(key) != SSH_KEYTYPE_ED25519) {
        ssh_key_free(key);
        throw std::runtime_error(fmt::format(
            "{} is not a readable Ed25519 private key without a passphrase. Restore it, or delete it to get a new one.",
            file.string()));
    }
    return key;
}

std::optional<fs::path> StateFolder::folder_for(const std::string& fingerprint) const {
    const fs::path folder = folder_ / "keys" / fingerprint;
    // The folder's date becomes that of the last visit, so that the operator can find unused keys.
    const bool is_known = ::utimensat(AT_FDCWD, folder.c_str(), nullptr, 0) == 0;
    if (!is_known && std::distance(fs::directory_iterator(folder.parent_path()), {}) >= max_keys_) {
        return std::nullopt;
    }
    return folder;
}

}  // namespace marienbad::ssh
