#pragma once

#include <functional>
#include <optional>
#include <string>

#include "client-cli/loop.hpp"
#include "client-cli/screen/input.hpp"
#include "client-cli/screen/keystrokes.hpp"

namespace marienbad::client {

/// Reads standard input while the event loop keeps running: as lines from a pipe, or as keystrokes from a terminal.
class StandardInput {
public:
    /// Polled while waiting. Returning true ends the wait early, and nothing is returned.
    using Interruption = std::function<bool()>;

    explicit StandardInput(Loop& loop) : loop_(loop) {}

    /// Skips blank lines and `#` comments. Also returns nothing once the input has run out.
    [[nodiscard]] std::optional<std::string> next_line(const Interruption& interrupted);
    [[nodiscard]] bool has_run_out_of_lines() const { return lines_.exhausted(); }
    /// The end of the input comes as Ctrl-U and Ctrl-D, which clear the line and leave.
    [[nodiscard]] std::optional<Keystroke> next_keystroke(const Interruption& interrupted);

private:
    /// The bytes are empty at the end of the input.
    std::optional<std::string> await_bytes(const Interruption& interrupted);

    Loop& loop_;
    LineSplitter lines_;
    KeystrokeSplitter keystrokes_;
    Loop::Clock::time_point escape_due_;  ///< When a lone ESC will be taken for the Escape key.
    std::optional<std::string> arrived_;
    bool reading_ = false;
};

}  // namespace marienbad::client
