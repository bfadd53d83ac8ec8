#pragma once

#include <functional>
#include <memory>
#include <variant>

#include "client-cli/loop.hpp"
#include "client-cli/screen/panel.hpp"

namespace marienbad::client {

/// The terminal while ncurses has it. It is given back on destruction, or before a signal ends the program.
class Terminal {
public:
    enum class Edit : std::uint8_t { backspace, erase, page_up, page_down };
    /// A character, which may be a control, or a key that has a name.
    using Input = std::variant<wchar_t, Key, Edit>;

    /// Whether TERM names one that can be drawn on.
    [[nodiscard]] static bool is_capable();

    /// `on_restored` runs once the terminal is as it was.
    Terminal(Loop& loop, std::function<void()> on_restored);
    ~Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;

    /// Bytes from standard input, to be decoded by `next`.
    void feed(const std::string& bytes);
    [[nodiscard]] static std::optional<Input> next();
    [[nodiscard]] static Panel::Space size();
    /// Sends only what differs from the last time. The cursor goes to the last line but one.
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
