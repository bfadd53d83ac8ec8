#pragma once

#include <deque>
#include <optional>

#include "client-cli/screen/typed_line.hpp"

namespace marienbad::client {

/// The full screen. From the top, it shows a panel, the log of printed lines, the input line, and the key hints. It
/// takes over the terminal when it is first given a panel. On exit it prints the end of the log, so that the user can
/// still read it.
class Screen {
public:
    Screen(Loop& loop, Style style, std::function<void(const Lines&)> print_plainly)
        : loop_(loop), style_(style), print_plainly_(std::move(print_plainly)) {}

    [[nodiscard]] bool is_open() const { return terminal_.has_value(); }
    /// Shows `panel`, and returns the panel that it replaces.
    Panel* show(Panel* panel);
    void log(const Lines& lines);
    void clear_log();

    void feed(const std::string& bytes) { terminal_.value().feed(bytes); }
    struct Entry {
        std::string line;
        bool ends = false;  ///< The user pressed Ctrl-D to end the input.
    };
    /// Handles the keys that have arrived, and returns as soon as they complete a line. While `asking` a question, keys
    /// do not go to the panel.
    [[nodiscard]] std::optional<Entry> take_keys(bool asking);
    /// `reminder` is shown above the input line.
    void draw(const std::string& prompt, bool asking, const std::string& reminder, bool reminder_ticks);

private:
    [[nodiscard]] std::optional<std::string> take(const Terminal::Input& input, Panel* listener);
    [[nodiscard]] Lines log_rows(Panel::Space space);
    void print_summary();

    Loop& loop_;
    Style style_;
    std::function<void(const Lines&)> print_plainly_;
    Panel* panel_ = nullptr;
    std::deque<std::string> log_;
    std::size_t unprinted_ = 0;  ///< How many lines at the end of the log have not been printed to the normal screen.
    int log_height_ = 0;         ///< The rows that the log had when last drawn under a panel, or 0.
    int scrolled_ = 0;
    bool log_expanded_ = false;  ///< Long output makes the log cover the panel until the next key.
    TypedLine typed_;
    Lines completions_;
    /// Declared last, because its destructor calls `print_summary`, which reads the other members.
    std::optional<Terminal> terminal_;
};

}  // namespace marienbad::client
