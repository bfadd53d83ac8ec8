#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace marienbad::client {

inline constexpr std::size_t recovery_code_length = 36;
inline constexpr std::size_t link_code_length = 10;

/// Finds possible recovery codes and link codes in `text`, and returns them in the server's spelling. A word next to a
/// code can look like part of it, so there may be up to five candidates, the likeliest first.
[[nodiscard]] std::vector<std::string> sign_in_codes(std::string_view text);

}  // namespace marienbad::client
