#pragma once

#include <functional>
#include <memory>
#include <variant>

#include "client-cli/loop.hpp"
#include "client-cli/screen/panel.hpp"

namespace marienbad::client {

/// Puts the terminal under the control of ncurses. The terminal is restored on destruction, or before a signal ends the
/// program.
class Terminal {
public:
    enum class Edit : std::uint8_t { backspace, erase, page_up, page_down };
    /// A character, which may be a control character, or a special key.
    using Input = std::variant<wchar_t, Key, Edit>;

    /// Whether TERM names a terminal that can move its cursor, which the full screen needs.
    [[nodiscard]] static bool is_capable();

    /// `on_restored` runs after the terminal is back on its normal screen.
    Terminal(Loop& loop, std::function<void()> on_restored);
    ~Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;

    /// Bytes from standard input, to be decoded by `next`.
    void feed(const std::string& bytes);
    [[nodiscard]] static std::optional<Input> next();
    [[nodiscard]] static Panel::Space size();
    /// Draws `lines`, and puts the cursor on the last line but one. ncurses sends only what has changed.
    void show(const Lines& lines, int cursor_column, const std::string& title);

private:
    struct Impl;

    void await_signal();
    void restore();

    std::unique_ptr<Impl> impl_;
    std::function<void()> on_restored_;
    std::string title_;
};

}  // namespace marienbad::client
