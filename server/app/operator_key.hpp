#pragma once

// The operator's key: where its file is, how it is made, and the link that signs the operator in.

#include <optional>
#include <string>

#include "server/app/options.hpp"

namespace marienbad::app {

/// The key in this file. Throws std::runtime_error if the file cannot be read or the key is too short.
[[nodiscard]] std::string read_operator_key(const std::string& path);

/// The hash of the key in `options.key_file`, which is empty if there is no such file. For a server that was started
/// without --operator-key-file. Throws if the file belongs to another user, who could have put it in a shared folder.
[[nodiscard]] std::optional<core::Digest> find_operator_key(const Options& options);

/// Makes the key file if there is none, and returns the link that opens /admin with its key.
[[nodiscard]] std::string operator_link(const Options& options);

}  // namespace marienbad::app
