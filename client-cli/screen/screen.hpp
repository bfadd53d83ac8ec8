#pragma once

#include <optional>

#include "client-cli/screen/overlay.hpp"
#include "client-cli/screen/terminal.hpp"
#include "client-cli/screen/typed_line.hpp"

namespace marienbad::client {

/// The most urgent thing in the user's inbox.
struct Reminder {
    std::string line;       ///< For the full screen, above the input line.
    std::string countdown;  ///< For the plain prompt. Empty unless time is running out.
    bool can_go = false;    ///< The command `go` leads somewhere.
    Lines turns;            ///< Names each turn of the user's in a timed game that is not on the screen.
};

/// The full screen. From the top, it shows a panel, any warning or reminder, the input line, and the keys that work.
/// It takes over the terminal when it is first given a panel. On exit it prints what the user may still need.
class Screen {
public:
    Screen(Loop& loop, Style style, std::function<void(const Lines&)> print_plainly)
        : loop_(loop), style_(style), print_plainly_(std::move(print_plainly)) {}

    [[nodiscard]] bool is_open() const { return terminal_.has_value(); }
    [[nodiscard]] bool has_panel() const { return panel_ != nullptr; }
    void open();
    /// Returns the panel that this one replaces, or null.
    Panel* show(Panel& panel);
    /// Removes the panel, and with it the log, the overlay and whatever was being typed.
    void hide();

    void log(const Lines& lines);
    [[nodiscard]] const Lines& logged() const { return log_.lines(); }
    /// Keeps `lines` for the normal screen, in case the program ends before another panel is shown.
    void print_on_exit(const Lines& lines) { parting_.insert(parting_.end(), lines.begin(), lines.end()); }
    /// Shows `text` above the input line until the next key.
    void warn(std::string text) { warning_ = std::move(text); }
    void open_overlay(std::string title, Lines lines) { overlay_.emplace(std::move(title), std::move(lines)); }
    /// Puts `text` back in the input line, unless something else has been typed since.
    void retype(const std::string& text);
    /// While `question` is not empty, it is shown above the input line, and keys do not go to the panel.
    void set_question(std::string question) { question_ = std::move(question); }

    /// Whether `key` is Ctrl-D on an empty line.
    [[nodiscard]] bool ends_input(const Key& key) const { return key.is_control('D') && typed_.text().empty(); }
    /// Returns the line that `key` completes, if any.
    [[nodiscard]] std::optional<std::string> press(const Key& key);
    void draw(const std::string& prompt, const Reminder& reminder);

private:
    /// False if the overlay has closed, and the key is meant for what was under it.
    bool press_in_overlay(const Key& key);
    [[nodiscard]] bool is_for_panel(const Key& key) const;
    [[nodiscard]] std::optional<std::string> edit(const Key& key);
    [[nodiscard]] Panel::Frame draw_panel(Canvas& canvas, Area area);
    [[nodiscard]] Lines keys(Lines panel_keys) const;
    [[nodiscard]] Lines parting_lines() const;

    Loop& loop_;
    Style style_;
    std::function<void(const Lines&)> print_plainly_;
    Panel* panel_ = nullptr;
    MessageLog log_;
    int unprinted_ = 0;  ///< How many lines at the end of the log have not been printed to the normal screen.
    Lines parting_;
    std::vector<Canvas::Piece> backdrop_;  ///< The last picture of a panel that was not a pop-up.
    std::optional<Overlay> overlay_;
    std::string warning_;
    std::string question_;
    TypedLine typed_;
    Lines completions_;
    bool can_go_ = false;
    /// Declared last, because its destructor calls `parting_lines`, which reads the other members.
    std::optional<Terminal> terminal_;
};

}  // namespace marienbad::client
