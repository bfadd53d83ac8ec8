#pragma once

#include <source_location>
#include <string_view>

namespace marienbad::model {

[[noreturn]] void fail_assertion(std::string_view promise, std::source_location where);

/// An assertion that stays on in release builds. Aborting loses nothing, since all that clients have seen is on disk,
/// while continuing could store bad data. No input from a client may be able to make one fail.
inline void require(bool holds, std::string_view promise,
                    std::source_location where = std::source_location::current()) {
    if (!holds) {
        fail_assertion(promise, where);
    }
}

}  // namespace marienbad::model
