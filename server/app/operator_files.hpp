#pragma once

// The operator's files. An empty path names none. Each throws std::runtime_error with a sentence that names the cause.

#include <optional>
#include <string>

#include "server/model/settings.hpp"

namespace marienbad::app {

/// Only its hash is kept.
[[nodiscard]] std::optional<core::Digest> read_operator_key(const std::string& path);
[[nodiscard]] core::WordList read_refused_words(const std::string& path);
/// Says how many entries were read from `path`, and warns of each line that could not be used.
void log_refused_words(const core::WordList& words, const std::string& path);

}  // namespace marienbad::app
