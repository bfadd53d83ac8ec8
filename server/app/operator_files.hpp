#pragma once

// Reads the files that the operator names in flags. An empty path means no file. Errors throw std::runtime_error.

#include <optional>
#include <string>

#include "server/model/settings.hpp"

namespace marienbad::app {

/// Returns the hash of the key, so that the key itself is not kept in memory.
[[nodiscard]] std::optional<core::Digest> read_operator_key(const std::string& path);
[[nodiscard]] core::WordList read_refused_words(const std::string& path);
/// Says how many entries were read from `path`, and warns of each line that could not be used.
void log_refused_words(const core::WordList& words, const std::string& path);

}  // namespace marienbad::app
