#pragma once

// Fits lines to a width in terminal columns. The lines may contain the escape sequences that `Style` adds.

#include <functional>
#include <string_view>

#include "client-cli/screen/render.hpp"

namespace marienbad::client::render {

/// Adopts the user's locale for characters, or C.UTF-8 if theirs is not UTF-8, so that names can always be typed and
/// measured. Returns whether the user's own locale is UTF-8.
bool use_utf8_locale();

/// The columns that the terminal gives one character, by the same `wcwidth` that ncurses uses. Negative if the C
/// library does not know the character, which is then drawn as a question mark.
[[nodiscard]] int character_width(std::string_view character);

/// Splits `line` at its escape sequences, and calls `each` with every span of text and its SGR style code, or 0 for
/// none.
void for_each_span(std::string_view line, const std::function<void(std::string_view, int)>& each);
[[nodiscard]] int visible_width(std::string_view line);
/// `line` at no more than `width` columns. If more than spaces must be cut off, it ends with two dots.
[[nodiscard]] std::string shortened(std::string_view line, int width);
/// Like `shortened`, and also pads `line` with spaces to exactly `width` columns.
[[nodiscard]] std::string fitted(std::string_view line, int width);
/// Wraps `line` to `width`, between words where possible. Unlike `wrapped`, it keeps styles and repeated spaces.
[[nodiscard]] Lines wrapped_with_style(std::string_view line, int width);
/// Wraps a row of a table. What does not fit stays in the last column or, if that is too narrow, the padding goes.
[[nodiscard]] Lines wrapped_with_indent(std::string_view line, int width);
[[nodiscard]] std::string without_style(std::string_view line);
[[nodiscard]] std::string centred(const std::string& line, int width);

}  // namespace marienbad::client::render
