#pragma once

#include <deque>
#include <optional>

#include "client-cli/screen/typed_line.hpp"

namespace marienbad::client {

/// The full screen: a panel, under it the log of what has been printed, the line being typed, and the keys that apply.
/// It takes the terminal when it is first given a panel, and on leaving prints the end of the log there.
class Screen {
public:
    Screen(Loop& loop, Style style, std::function<void(const Lines&)> print_plainly)
        : loop_(loop), style_(style), print_plainly_(std::move(print_plainly)) {}

    [[nodiscard]] bool is_open() const { return terminal_.has_value(); }
    /// Returns the panel that was there.
    Panel* show(Panel* panel);
    void log(const Lines& lines);
    void clear_log();

    void feed(const std::string& bytes) { terminal_.value().feed(bytes); }
    struct Entry {
        std::string line;
        bool ends = false;  ///< Ctrl-D.
    };
    /// Acts on the keys that have come, until they finish a line. While a question is asked the panel gets none.
    [[nodiscard]] std::optional<Entry> take_keys(bool asking);
    void draw(const std::string& prompt, bool asking);

private:
    [[nodiscard]] std::optional<std::string> take(const Terminal::Input& input, Panel* listener);
    [[nodiscard]] Lines log_rows(Panel::Space space);
    void print_summary();

    Loop& loop_;
    Style style_;
    std::function<void(const Lines&)> print_plainly_;
    Panel* panel_ = nullptr;
    std::deque<std::string> log_;
    std::size_t unprinted_ = 0;  ///< The lines at its end that only this screen has shown.
    int log_height_ = 0;         ///< When it was last drawn under a panel.
    int scrolled_ = 0;
    bool log_expanded_ = false;  ///< The log has the panel's place too, until the next key.
    TypedLine typed_;
    Lines completions_;
    std::optional<Terminal> terminal_;  ///< Last, since its parting reads the rest.
};

}  // namespace marienbad::client
