#pragma once

#include <optional>
#include <string_view>

namespace marienbad::web {

/// A file of the page. It is kept only compressed, which is how every browser takes it.
struct Asset {
    std::string_view gzip;
    std::size_t plain_size;
};

/// Defined in the file that embed.cmake writes.
[[nodiscard]] std::optional<Asset> find_asset(std::string_view name);

}  // namespace marienbad::web
