#pragma once

#include <charconv>
#include <concepts>
#include <optional>
#include <string_view>

namespace marienbad::protocol {

/// Parses all of `text` as an integer. Returns nullopt if any character is left over or the number does not fit.
template <std::integral Number>
[[nodiscard]] std::optional<Number> parse_number(std::string_view text, int base = 10) {
    Number number{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number, base);
    return stop == end && error == std::errc{} ? std::optional{number} : std::nullopt;
}

}  // namespace marienbad::protocol
