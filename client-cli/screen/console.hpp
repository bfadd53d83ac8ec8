#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "client-cli/loop.hpp"
#include "client-cli/screen/input.hpp"
#include "client-cli/screen/render.hpp"
#include "client-cli/screen/screen.hpp"

namespace marienbad::client {

/// Standard input and output. On a terminal lines are edited with libedit, and whatever is printed meanwhile
/// appears above the line being typed. Once a panel has been pinned, all of that happens on the full screen instead.
class Console {
public:
    /// Asked again and again while a line is typed, so it may tick.
    using Prompt = std::function<std::string()>;
    /// Ends the wait for a line early.
    using Interruption = std::function<bool()>;

    /// Keeps a panel on the screen while it lives, if there is a full screen.
    class PanelScope {
    public:
        PanelScope(Console& console, Panel& panel);
        ~PanelScope();
        PanelScope(const PanelScope&) = delete;
        PanelScope& operator=(const PanelScope&) = delete;

    private:
        Console& console_;
        Panel* covered_ = nullptr;
    };

    Console(Loop& loop, bool plain);
    ~Console();
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    [[nodiscard]] bool interactive() const { return editor_ != nullptr; }
    [[nodiscard]] bool has_screen() const { return screen_.has_value(); }
    [[nodiscard]] const Style& style() const { return style_; }
    /// Whether the input has run out, or Ctrl-D was pressed.
    [[nodiscard]] bool ended() const { return ended_; }

    /// If nobody reads the output any more, as after `| head -1`, the program ends quietly.
    void print(const Lines& lines);
    void print(const std::string& line) { print(Lines{line}); }
    /// For text that a panel draws when there is a full screen.
    void print_if_plain(const Lines& lines);
    /// A remark beside the output proper: on standard error when that is piped.
    void note(const std::string& line);

    /// Sounds the bell, at a terminal.
    void ring() const;
    /// Empties the full screen's log.
    void clear();

    /// Empty if it was interrupted or the input has ended. Piped input has no prompts, blank lines or `#` comments.
    [[nodiscard]] std::optional<std::string> read_line(const Prompt& prompt, const Interruption& interrupted = {});
    /// While `has_pending_room` is true, the line `go` at any prompt throws SwitchScreen.
    void listen_for_go(std::function<bool()> has_pending_room) { has_pending_room_ = std::move(has_pending_room); }
    /// The trimmed answer, or `otherwise` for none.
    [[nodiscard]] std::string ask(const std::string& question, const std::string& otherwise = "");
    [[nodiscard]] bool confirm(const std::string& question, bool by_default);

private:
    class Editor;

    /// Waits for more of standard input. False if it was interrupted first.
    bool await_input(const Interruption& interrupted);
    std::optional<std::string> read_piped(const Interruption& interrupted);
    std::optional<std::string> read_on_screen(const Prompt& prompt, const Interruption& interrupted);
    void print_plainly(const Lines& lines);

    Loop& loop_;
    Style style_;
    std::unique_ptr<Editor> editor_;
    std::function<bool()> has_pending_room_;
    LineSplitter splitter_;
    std::optional<std::string> arrived_;
    bool reading_ = false;
    bool ended_ = false;
    bool asking_ = false;
    std::optional<Screen> screen_;  ///< Last, since it prints as it goes.
};

}  // namespace marienbad::client
