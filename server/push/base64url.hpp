#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace marienbad::push {

using Bytes = std::vector<unsigned char>;

[[nodiscard]] inline Bytes bytes_of(std::string_view text) {
    return {text.begin(), text.end()};
}

/// Without padding.
[[nodiscard]] std::string to_base64url(const Bytes& bytes);
/// Also accepts padding and the standard alphabet.
[[nodiscard]] std::optional<Bytes> from_base64url(std::string_view text);

}  // namespace marienbad::push
