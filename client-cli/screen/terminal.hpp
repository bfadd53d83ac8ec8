#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "client-cli/loop.hpp"
#include "client-cli/screen/keystrokes.hpp"
#include "client-cli/screen/panel.hpp"

namespace marienbad::client {

/// Puts the terminal under the control of ncurses. The terminal is restored on destruction, and before a signal ends
/// or stops the program.
class Terminal {
public:
    /// Whether TERM names a terminal that can move its cursor, which the full screen needs.
    [[nodiscard]] static bool is_capable();
    /// Falls back on xterm's description, which nearly every terminal imitates, in two cases where the user's own is
    /// missing. An ssh visitor cannot install one here. A machine with no descriptions at all gets a built-in copy.
    static void choose_description(bool is_visitor);

    /// `on_ended` runs once the terminal is back on its normal screen for good.
    Terminal(Loop& loop, std::function<void()> on_ended);
    ~Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;

    /// Empty for a keystroke that means nothing here.
    [[nodiscard]] static std::optional<Key> decode(const Keystroke& keystroke);
    [[nodiscard]] static Size size();
    /// ncurses sends only what has changed.
    void show(const Canvas& canvas, const Panel::Frame& frame);

private:
    struct Impl;

    void watch_signals();
    void await_signal();
    void on_signal(int signal);
    void leave();

    std::unique_ptr<Impl> impl_;
    std::function<void()> on_ended_;
    std::string title_;
    bool reports_clicks_ = false;
};

}  // namespace marienbad::client
