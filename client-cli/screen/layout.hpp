#pragma once

// Fitting painted lines to a width.

#include <functional>
#include <string_view>

#include "client-cli/screen/render.hpp"

namespace marienbad::client::render {

/// Calls `each` with every stretch of `line`, and the code that `Style::paint` gave it, or 0.
void for_each_span(std::string_view line, const std::function<void(std::string_view, int)>& each);
[[nodiscard]] int visible_width(std::string_view line);
/// Cut, with dots, or padded, to exactly `width` columns.
[[nodiscard]] std::string fitted(std::string_view line, int width);
/// Broken between words where it can be, keeping its spaces and its paint.
[[nodiscard]] Lines wrapped_with_style(std::string_view line, int width);
[[nodiscard]] std::string centred(const std::string& line, int width);

}  // namespace marienbad::client::render
