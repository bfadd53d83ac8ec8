#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "client-cli/screen/render.hpp"

namespace marienbad::client {

struct Key {
    enum class Kind : std::uint8_t { up, down, left, right, home, end, enter, escape, click };
    Kind kind = Kind::enter;
    int column = 0;  ///< The column and row are set only for a click.
    int row = 0;
};

/// The part of the full screen above the log, which is redrawn in place. A panel turns keys and clicks into command
/// lines that the user could have typed, so each command is written once for both the plain view and the full screen.
class Panel {
public:
    struct Space {
        int columns = 0;
        int rows = 0;
    };
    struct Frame {
        Lines lines;
        std::string keys;    ///< The key hints on the bottom line.
        std::string title;   ///< The terminal window's title.
        bool ticks = false;  ///< The frame changes with time, so it must be redrawn regularly.
    };

    virtual ~Panel() = default;
    /// `typed` is the user's unfinished input, which the panel may preview.
    [[nodiscard]] virtual Frame draw(Space space, const std::string& typed) = 0;
    /// Handles a click, or a key that is pressed while the input line is empty. May return a command line to run.
    [[nodiscard]] virtual std::optional<std::string> press(Key /*key*/) { return std::nullopt; }
    /// The words that Tab can complete.
    [[nodiscard]] virtual Lines words() const { return {}; }
    /// The lines to leave in the log when the panel closes.
    [[nodiscard]] virtual Lines summary() const { return {}; }
};

}  // namespace marienbad::client
