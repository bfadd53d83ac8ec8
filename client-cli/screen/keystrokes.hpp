#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace marienbad::client {

/// Asks a terminal to put markers around pasted text, and to stop doing so.
inline constexpr const char* mark_pastes = "\x1b[?2004h";
inline constexpr const char* stop_marking_pastes = "\x1b[?2004l";

/// One character, the escape sequence of one key or click, or all the text of one paste.
struct Keystroke {
    std::string bytes;
    bool pasted = false;  ///< Pasted text is one line, and has no control characters.
    bool operator==(const Keystroke&) const = default;
};

/// Splits a terminal's bytes into keystrokes. A keystroke that arrives in pieces is held back until it is whole.
class KeystrokeSplitter {
public:
    void feed(std::string_view bytes) { pending_ += bytes; }
    [[nodiscard]] std::optional<Keystroke> next();
    /// A lone ESC may be the Escape key or the start of a sequence. Only the time that passes can tell.
    [[nodiscard]] bool holds_lone_escape() const { return !paste_ && pending_ == "\x1b"; }
    [[nodiscard]] Keystroke take_lone_escape();

private:
    [[nodiscard]] std::optional<Keystroke> finish_paste();

    std::string pending_;
    std::optional<std::string> paste_;  ///< Set between a paste's two markers.
};

}  // namespace marienbad::client
