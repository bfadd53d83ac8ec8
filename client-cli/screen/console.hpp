#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "client-cli/loop.hpp"
#include "client-cli/screen/input.hpp"
#include "client-cli/screen/render.hpp"
#include "client-cli/screen/screen.hpp"
#include "client-cli/screen/standard_input.hpp"
#include "protocol/json_writer.hpp"

namespace marienbad::client {

/// Standard input and output, in one of three modes. In a pipe, lines are simply read and written. At a terminal, input
/// is edited with libedit, and output appears above the line being typed. From the first time that a panel is shown,
/// the full screen handles both, unless --plain was given or the terminal cannot support it.
class Console {
public:
    /// Returns the prompt. It is called repeatedly while the user types, so the prompt can show a running clock.
    using Prompt = std::function<std::string()>;
    using Interruption = StandardInput::Interruption;

    /// How every prompt reaches the inbox.
    struct InboxHooks {
        std::function<Reminder()> reminder = [] { return Reminder{}; };
        /// Is given each line that the user enters. It may throw SwitchScreen.
        std::function<void(const std::string&)> on_line = [](const std::string& /*line*/) {};
    };

    /// Shows a panel for the lifetime of this object, and then any panel that it replaced. Does nothing without a full
    /// screen.
    class PanelScope {
    public:
        PanelScope(Console& console, Panel& panel);
        ~PanelScope();
        PanelScope(const PanelScope&) = delete;
        PanelScope& operator=(const PanelScope&) = delete;

    private:
        Console& console_;
        Panel* outer_ = nullptr;
    };

    Console(Loop& loop, bool plain);
    ~Console();
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    [[nodiscard]] bool interactive() const { return editor_ != nullptr; }
    [[nodiscard]] bool has_screen() const { return screen_.has_value(); }
    [[nodiscard]] bool is_on_screen() const { return screen_ && screen_->is_open(); }
    [[nodiscard]] const Style& style() const { return style_; }
    /// Whether the input has run out, or Ctrl-D was pressed.
    [[nodiscard]] bool ended() const { return ended_; }

    /// If nobody reads the output any more, as after `| head -1`, the program ends quietly.
    void print(const Lines& lines);
    void print(const std::string& line) { print(Lines{line}); }
    void print_json(const auto& value) { print(render::json(protocol::to_json(value))); }
    /// Prints only if there is no full screen. Use it for text that a panel would draw.
    void print_if_plain(const Lines& lines);
    /// Prints a side remark: dimmed at a terminal, and otherwise on standard error, so that it stays out of piped
    /// output.
    void note(const std::string& line);

    /// Like `note`, for a remark that is soon out of date. The full screen shows it only until the next key.
    void note_briefly(const std::string& line) { is_on_screen() ? warn(line) : note(line); }
    /// Tells the user that something did not work. On the full screen the text stays out of the log.
    void warn(const std::string& text);
    /// Shows text that is meant to be read and then closed. It is an overlay on an open full screen, and otherwise
    /// printed.
    void show(const std::string& title, const Lines& lines);
    /// Shows all of the full screen's log in an overlay.
    void show_log(const std::string& title);
    /// Prints advice about coming back. The full screen prints it only if the program ends without another screen.
    void print_on_leaving(const std::string& line);
    /// Puts a line that was not accepted back where it was typed.
    void retype(const std::string& text);
    /// Sounds the bell, at a terminal.
    void ring() const;
    /// Opens the full screen, if there is one, so that a question before the first panel is also asked there.
    void open_screen();

    /// Returns nothing if the wait was interrupted or the input has ended. With piped input no prompt is shown, and
    /// blank lines and `#` comments are skipped.
    [[nodiscard]] std::optional<std::string> read_line(const Prompt& prompt, const Interruption& interrupted = {});
    /// For piped input. Waits for the next line, and leaves it for `read_line`.
    [[nodiscard]] bool has_more_input() { return (next_line_ = read_line({})).has_value(); }
    void set_inbox_hooks(InboxHooks hooks) { inbox_ = std::move(hooks); }
    /// Returns the trimmed answer, or `otherwise` if the user just presses Enter. Empty if the input has ended. On the
    /// full screen, Esc throws SwitchScreen, which abandons the command.
    [[nodiscard]] std::string ask(const std::string& question, const std::string& otherwise = "");
    [[nodiscard]] bool confirm(const std::string& question, bool by_default);

private:
    class Editor;

    std::string ask_on_screen(const std::string& question, const std::string& otherwise, bool is_yes_or_no);
    std::optional<std::string> read_on_screen(const Prompt& prompt, const Interruption& interrupted);
    void print_plainly(const Lines& lines);

    StandardInput input_;
    Style style_;
    std::unique_ptr<Editor> editor_;
    InboxHooks inbox_;
    bool ended_ = false;
    std::optional<std::string> next_line_;
    std::optional<Screen> screen_;  ///< Declared last, because its destructor prints through the other members.
};

}  // namespace marienbad::client
