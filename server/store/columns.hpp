#pragma once

// The core's values as SQL parameters.

#include <optional>

#include "server/model/basics.hpp"
#include "server/store/database.hpp"

namespace marienbad::store {

[[nodiscard]] inline Value column(PlayerId id) {
    return static_cast<std::int64_t>(id);
}
[[nodiscard]] inline Value column(RoomCode code) {
    return static_cast<std::int64_t>(code.bits);
}
[[nodiscard]] inline Value column(WallTime time) {
    return std::int64_t{time.time_since_epoch().count()};
}
[[nodiscard]] inline Value column(const Digest& digest) {
    return digest.hex;
}
[[nodiscard]] inline Value column(std::optional<PlayerId> id) {
    return id ? column(*id) : Value{};
}
[[nodiscard]] inline Value column(std::size_t count) {
    return static_cast<std::int64_t>(count);
}

[[nodiscard]] inline Value column(bool flag) {
    return std::int64_t{flag ? 1 : 0};
}
[[nodiscard]] inline Value column(int number) {
    return std::int64_t{number};
}
[[nodiscard]] inline Value column(Millis duration) {
    return std::int64_t{duration.count()};
}

}  // namespace marienbad::store
