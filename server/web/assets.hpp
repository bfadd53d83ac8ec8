#pragma once

#include <optional>
#include <string_view>

namespace marienbad::web {

struct Asset {
    std::string_view plain;
    std::string_view gzip;
};

/// A file of server/web/public, compiled into the program.
[[nodiscard]] std::optional<Asset> find_asset(std::string_view name);

}  // namespace marienbad::web
