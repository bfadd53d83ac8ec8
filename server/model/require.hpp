#pragma once

#include <source_location>
#include <string_view>

namespace marienbad::model {

[[noreturn]] void fail_assertion(std::string_view promise, std::source_location where);

/// An assertion that stays on in release builds. Stopping loses nothing, since all that was shown is on disk, and
/// going on could store something wrong. Nothing that a client sends may be able to fail one.
inline void require(bool holds, std::string_view promise,
                    std::source_location where = std::source_location::current()) {
    if (!holds) {
        fail_assertion(promise, where);
    }
}

}  // namespace marienbad::model
