#pragma once

#include <charconv>
#include <concepts>
#include <optional>
#include <string_view>

namespace marienbad::protocol {

/// The number that `text` spells from its first character to its last, if it does and the number fits.
template <std::integral Number>
[[nodiscard]] std::optional<Number> parse_number(std::string_view text, int base = 10) {
    Number number{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number, base);
    return stop == end && error == std::errc{} ? std::optional{number} : std::nullopt;
}

}  // namespace marienbad::protocol
