#pragma once

// Fits lines to a width in terminal columns. The lines may contain the escape sequences that `Style` adds.

#include <functional>
#include <string_view>

#include "client-cli/screen/render.hpp"

namespace marienbad::client::render {

/// Splits `line` at its escape sequences, and calls `each` with every span of text and its SGR style code, or 0 for
/// none.
void for_each_span(std::string_view line, const std::function<void(std::string_view, int)>& each);
[[nodiscard]] int visible_width(std::string_view line);
/// `line` at exactly `width` columns: padded with spaces, or cut short and ended with two dots.
[[nodiscard]] std::string fitted(std::string_view line, int width);
/// Wraps `line` to `width`, between words where possible. Unlike `wrapped`, it keeps styles and repeated spaces.
[[nodiscard]] Lines wrapped_with_style(std::string_view line, int width);
[[nodiscard]] std::string centred(const std::string& line, int width);

}  // namespace marienbad::client::render
