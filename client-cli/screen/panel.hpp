#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "client-cli/screen/render.hpp"

namespace marienbad::client {

struct Key {
    enum class Kind : std::uint8_t { up, down, left, right, home, end, enter, escape, click };
    Kind kind = Kind::enter;
    int column = 0;  ///< Of a click.
    int row = 0;
};

/// What a full screen shows above the log, redrawn in place. Keys only ever come to a line that could have been typed,
/// so the commands are the same in both views.
class Panel {
public:
    struct Space {
        int columns = 0;
        int rows = 0;
    };
    struct Frame {
        Lines lines;
        std::string keys;    ///< For the bottom line.
        std::string title;   ///< For the window.
        bool ticks = false;  ///< It changes as time passes.
    };

    virtual ~Panel() = default;
    /// `typed` is the line so far.
    [[nodiscard]] virtual Frame draw(Space space, const std::string& typed) = 0;
    /// Gets the keys that are pressed while nothing is typed.
    [[nodiscard]] virtual std::optional<std::string> press(Key /*key*/) { return std::nullopt; }
    /// What Tab completes.
    [[nodiscard]] virtual Lines words() const { return {}; }
    /// What is worth keeping of it once it has gone.
    [[nodiscard]] virtual Lines summary() const { return {}; }
};

}  // namespace marienbad::client
