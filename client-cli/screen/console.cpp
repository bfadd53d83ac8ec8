#include "client-cli/screen/console.hpp"

#include <cstdio>
#include <tuple>
#include <utility>

#include <unistd.h>

#include "client-cli/failure.hpp"
#include "client-cli/panels/question.hpp"
#include "client-cli/screen/crash_guard.hpp"
#include "client-cli/screen/layout.hpp"
#include "client-cli/screen/line_editor.hpp"

namespace marienbad::client {

Console::Console(Loop& loop, bool plain) : input_(loop) {
    const bool is_utf8 = render::use_utf8_locale();
    const bool screen = ::isatty(STDOUT_FILENO) != 0;
    const bool keyboard = ::isatty(STDIN_FILENO) != 0;
    style_.tall = screen && keyboard;
    style_.colour = style_.tall && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
    style_.unicode = style_.tall && is_utf8;
    if (screen && keyboard) {
        crash_guard::install();
        editor_ = std::make_unique<Editor>(*this);
    }
    if (editor_ && !plain && Terminal::is_capable()) {
        screen_.emplace(loop, style_, [this](const Lines& lines) { print_plainly(lines); });
    }
}

Console::PanelScope::PanelScope(Console& console, Panel& panel) : console_(console) {
    if (console_.screen_) {
        outer_ = console_.screen_->show(panel);
    }
}

Console::PanelScope::~PanelScope() {
    if (console_.screen_) {
        console_.screen_->hide();
    }
    if (outer_ != nullptr) {
        console_.screen_->show(*outer_);
    }
}

void Console::ring() const {
    write_out(interactive() ? "\a" : "");
}

void Console::open_screen() {
    if (screen_) {
        screen_->open();
    }
}

Console::~Console() = default;

void Console::print(const Lines& lines) {
    if (screen_) {
        screen_->log(lines);
    }
    if (!is_on_screen()) {
        print_plainly(lines);
    }
}

void Console::print_if_plain(const Lines& lines) {
    if (!screen_) {
        print_plainly(lines);
    }
}

void Console::print_plainly(const Lines& lines) {
    std::string text;
    for (const std::string& line : lines) {
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    if (editor_) {
        editor_->write_above(text);
    } else {
        write_out(text);
    }
}

void Console::note(const std::string& line) {
    if (editor_) {
        print(style_.dim(line));
    } else {
        std::ignore = std::fputs((line + '\n').c_str(), stderr);
    }
}

void Console::warn(const std::string& text) {
    is_on_screen() ? screen_->warn(text) : print(style_.accent(text));
}

void Console::show(const std::string& title, const Lines& lines) {
    is_on_screen() ? screen_->open_overlay(title, lines) : print_plainly(lines);
}

void Console::show_log(const std::string& title) {
    if (is_on_screen()) {
        screen_->open_overlay(title, screen_->logged().empty() ? Lines{"Nothing has been said."} : screen_->logged());
    }
}

void Console::print_on_leaving(const std::string& line) {
    is_on_screen() ? screen_->print_on_exit({line}) : print_plainly({line});
}

void Console::retype(const std::string& text) {
    if (is_on_screen()) {
        screen_->retype(text);
    } else if (editor_) {
        editor_->retype(text);
    }
}

std::optional<std::string> Console::read_on_screen(const Prompt& prompt, const Interruption& interrupted) {
    Screen& screen = screen_.value();
    const auto redraw = [&] {
        const bool done = interrupted && interrupted();
        screen.draw(prompt(), inbox_.reminder());
        return done;
    };
    redraw();  // Keys that were typed ahead must find the panel laid out.
    while (const auto keystroke = input_.next_keystroke(redraw)) {
        const auto key = Terminal::decode(*keystroke);
        ended_ = key && screen.ends_input(*key);
        if (auto line = key && !ended_ ? screen.press(*key) : std::nullopt; line || ended_) {
            redraw();
            return line;
        }
    }
    return std::nullopt;
}

std::string Console::ask_on_screen(const std::string& question, const std::string& otherwise, bool is_yes_or_no) {
    const Prompt prompt = [] { return "> "; };
    if (screen_->has_panel()) {  // A pop-up would hide the board and the clocks.
        screen_->set_question(question);
        std::string answer = read_line(prompt).value_or("");
        screen_->set_question("");
        return answer;
    }
    QuestionPanel panel(question, otherwise, is_yes_or_no);
    const PanelScope panel_scope(*this, panel);
    std::string answer = read_line(prompt).value_or("");
    if (panel.was_cancelled() || ended_) {
        throw SwitchScreen([](Account& /*account*/) {});  // Abandons the command, and runs nothing in its place.
    }
    return answer.empty() ? otherwise : answer;
}

std::optional<std::string> Console::read_line(const Prompt& prompt, const Interruption& interrupted) {
    if (next_line_) {
        return std::exchange(next_line_, std::nullopt);
    }
    ended_ = false;
    const Prompt with_countdown = [&] {
        const std::string countdown = inbox_.reminder().countdown;
        return (countdown.empty() ? "" : '(' + countdown + ") ") + prompt();
    };
    if (!editor_) {
        auto line = input_.next_line(interrupted);
        ended_ = !line && input_.has_run_out_of_lines();
        return line;
    }
    auto line = is_on_screen() ? read_on_screen(prompt, interrupted) : editor_->read(with_countdown, interrupted);
    if (line) {
        inbox_.on_line(*line);
    }
    return line;
}

std::string Console::ask(const std::string& question, const std::string& otherwise) {
    if (is_on_screen()) {
        return ask_on_screen(question, otherwise, false);
    }
    const Prompt prompt = [&] { return question + (otherwise.empty() ? " " : " [" + otherwise + "] "); };
    const std::string answer = read_line(prompt).value_or("");
    return answer.empty() && !ended_ ? otherwise : answer;
}

bool Console::confirm(const std::string& question, bool by_default) {
    const std::string asked = question + (by_default ? " [Y/n]" : " [y/N]");
    const std::string answer = lowered(is_on_screen() ? ask_on_screen(asked, "", true) : ask(asked));
    return answer.empty() ? by_default && !ended_ : answer == "y" || answer == "yes";
}

}  // namespace marienbad::client
