#pragma once

// Reads the files that the operator names in flags. Errors throw std::runtime_error.

#include <string>

#include "server/model/settings.hpp"

namespace marienbad::app {

/// `flag` is the option that named the file, for the error message.
[[nodiscard]] std::string read_text_file(const std::string& path, const char* flag);
/// An empty path means no words.
[[nodiscard]] core::WordList read_refused_words(const std::string& path);
/// Says how many entries were read from `path`, and warns of each line that could not be used.
void log_refused_words(const core::WordList& words, const std::string& path);

}  // namespace marienbad::app
