#pragma once

#include <optional>
#include <string_view>

namespace marienbad::web {

/// A file of server/web/public, compiled into the program.
[[nodiscard]] std::optional<std::string_view> find_asset(std::string_view name);

}  // namespace marienbad::web
