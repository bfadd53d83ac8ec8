#pragma once

#include <optional>
#include <string>

#include "client-cli/screen/key.hpp"
#include "client-cli/screen/message_log.hpp"

namespace marienbad::client {

/// What one screen of the application draws: the lobby, a table, a form. A panel turns keys and clicks into command
/// lines that the user could have typed, so each command is written once for both the plain view and the full screen.
class Panel {
public:
    struct Traits {
        bool is_popup = false;        ///< The previous screen stays behind it, dimmed.
        bool draws_log = false;       ///< Otherwise the log gets a few rows below the panel.
        bool has_input_line = false;  ///< Otherwise the input line appears only once something is typed.
    };
    /// Where to draw, and what else a panel may show.
    struct View {
        Canvas& canvas;
        Area area;
        MessageLog& log;
        std::string typed;  ///< The user's unfinished input, which the panel may preview.
    };
    /// What the screen needs to know about the picture that was drawn.
    struct Frame {
        Lines keys;  ///< For the bottom line, the most useful first. The last is shown however narrow the window is.
        std::string title = "Marienbad";  ///< The terminal window's title.
        bool ticks = false;               ///< The picture changes with time, so it must be redrawn regularly.
        /// A click would do something. While the terminal reports clicks, it does not let the mouse select text.
        bool takes_clicks = false;
        std::string turn;             ///< While it is the user's move, text that differs from one turn to the next.
        std::optional<Point> cursor;  ///< Set by a panel that has a text field of its own.
    };

    virtual ~Panel() = default;
    [[nodiscard]] virtual Traits traits() const = 0;
    [[nodiscard]] virtual Frame draw(const View& view) = 0;
    /// Whether the panel wants `key`, which would otherwise go to the empty input line or scroll the log.
    [[nodiscard]] virtual bool claims(const Key& /*key*/) const { return false; }
    /// Handles a key that the panel claims, a click, or an arrow, Enter or Esc while nothing is typed. May return a
    /// command line to run.
    [[nodiscard]] virtual std::optional<std::string> press(const Key& key) = 0;
    /// The words that Tab can complete.
    [[nodiscard]] virtual Lines words() const { return {}; }
    /// What to print if the program ends on this screen.
    [[nodiscard]] virtual Lines summary() const { return {}; }
};

}  // namespace marienbad::client
