#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace marienbad::client {

inline constexpr std::size_t recovery_code_length = 36;
inline constexpr std::size_t link_code_length = 10;

/// What in `text` could be a recovery code or a code from another device, spelt as the server spells it. A word beside
/// a code can look like a part of it, so there may be several, the likeliest first. There are at most five.
[[nodiscard]] std::vector<std::string> sign_in_codes(std::string_view text);

}  // namespace marienbad::client
