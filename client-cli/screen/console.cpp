#include "client-cli/screen/console.hpp"

#include <clocale>
#include <cstdio>
#include <tuple>
#include <utility>

#include <langinfo.h>
#include <unistd.h>

#include "client-cli/failure.hpp"
#include "client-cli/screen/crash_guard.hpp"
#include "client-cli/screen/line_editor.hpp"

namespace marienbad::client {

Console::Console(Loop& loop, bool plain) : loop_(loop) {
    std::ignore = std::setlocale(LC_CTYPE, "");
    const bool screen = ::isatty(STDOUT_FILENO) != 0;
    const bool keyboard = ::isatty(STDIN_FILENO) != 0;
    style_.tall = screen && keyboard;
    style_.colour = style_.tall && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
    style_.unicode = style_.tall && std::string_view(nl_langinfo(CODESET)) == "UTF-8";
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
        covered_ = console_.screen_->show(&panel);
    }
}

Console::PanelScope::~PanelScope() {
    if (console_.screen_) {
        console_.screen_->log(console_.screen_->show(covered_)->summary());
    }
}

void Console::ring() const {
    write_out(interactive() ? "\a" : "");
}

void Console::clear() {
    if (screen_) {
        screen_->clear_log();
    }
}

Console::~Console() = default;

void Console::print(const Lines& lines) {
    if (screen_) {
        screen_->log(lines);
    }
    if (!screen_ || !screen_->is_open()) {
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

std::optional<std::string> Console::await_input(const Interruption& interrupted) {
    if (!arrived_ && !std::exchange(reading_, true)) {
        loop_.read_input([this](std::string bytes) {
            reading_ = false;
            arrived_ = std::move(bytes);
        });
    }
    loop_.run_until([&] { return arrived_ || (interrupted && interrupted()); });
    return std::exchange(arrived_, std::nullopt);
}

std::optional<std::string> Console::read_piped(const Interruption& interrupted) {
    for (;;) {
        while (auto line = splitter_.next()) {
            if (!line->starts_with('#')) {
                return line;
            }
        }
        ended_ = splitter_.exhausted();
        const auto bytes = ended_ ? std::nullopt : await_input(interrupted);
        if (!bytes) {
            return std::nullopt;
        }
        splitter_.feed(*bytes);
    }
}

std::optional<std::string> Console::read_on_screen(const Prompt& prompt, const Interruption& interrupted) {
    Screen& screen = screen_.value();
    const bool asking = std::exchange(asking_, false);
    const auto redraw = [&] {
        const bool done = interrupted && interrupted();
        const Reminder reminder = inbox_.reminder();
        screen.draw(prompt(), asking, reminder.line, !reminder.countdown.empty());
        return done;
    };
    std::optional<Screen::Entry> entry;
    while (!(entry = screen.take_keys(asking))) {
        const auto bytes = await_input(redraw);
        if (!bytes) {
            return std::nullopt;
        }
        screen.feed(bytes->empty() ? "\x15\x04" : *bytes);  // The end of the input acts as Ctrl-U, Ctrl-D.
    }
    if (asking) {
        screen.log({style_.dim(prompt() + entry->line)});
    }
    redraw();
    ended_ = entry->ends;
    return ended_ ? std::nullopt : std::optional{entry->line};
}

std::optional<std::string> Console::read_line(const Prompt& prompt, const Interruption& interrupted) {
    ended_ = false;
    const Prompt with_countdown = [&] {
        const std::string countdown = inbox_.reminder().countdown;
        return (countdown.empty() ? "" : '(' + countdown + ") ") + prompt();
    };
    auto line = screen_ && screen_->is_open()
                    ? read_on_screen(prompt, interrupted)
                    : (editor_ ? editor_->read(with_countdown, interrupted) : read_piped(interrupted));
    if (editor_ && line) {
        inbox_.on_line(*line);
    }
    return line;
}

std::string Console::ask(const std::string& question, const std::string& otherwise) {
    const Prompt prompt = [&] { return question + (otherwise.empty() ? " " : " [" + otherwise + "] "); };
    asking_ = screen_ && screen_->is_open();
    const std::string answer = read_line(prompt).value_or("");
    return answer.empty() && !ended_ ? otherwise : answer;
}

bool Console::confirm(const std::string& question, bool by_default) {
    const std::string answer = lowered(ask(question + (by_default ? " [Y/n]" : " [y/N]")));
    return answer.empty() ? by_default && !ended_ : answer == "y" || answer == "yes";
}

}  // namespace marienbad::client
