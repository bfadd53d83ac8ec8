#pragma once

// Console's line editor, for a terminal without the full screen. Only console.cpp includes this file.

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cwchar>
#include <utility>

#include <fmt/format.h>
#include <histedit.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "client-cli/screen/console.hpp"
#include "client-cli/screen/crash_guard.hpp"
#include "client-cli/screen/layout.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {

inline std::string_view variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

inline void write_out(const std::string& text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        std::_Exit(errno == EPIPE ? EXIT_SUCCESS : EXIT_FAILURE);
    }
}

/// libedit blocks until a line is complete, but it asks for each key through a callback. That callback runs the event
/// loop, so the network stays live while the user types.
class Console::Editor {
public:
    explicit Editor(Console& console) : console_(console) {
        HistEvent event{};
        history(history_.get(), &event, H_SETSIZE, 200);
        history(history_.get(), &event, H_SETUNIQUE, 1);
        el_set(line_.get(), EL_CLIENTDATA, this);
        el_set(line_.get(), EL_EDITOR, "emacs");
        el_set(line_.get(), EL_SIGNAL, 1);
        el_set(line_.get(), EL_HIST, history, history_.get());
        el_set(line_.get(), EL_BIND, "^W", "ed-delete-prev-word", nullptr);
        el_set(line_.get(), EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
        el_set(
            line_.get(), EL_PROMPT, +[](EditLine* line) { return self(line).shown_prompt_.data(); });
        el_wset(
            line_.get(), EL_GETCFN, +[](EditLine* line, wchar_t* key) { return self(line).next_key(*key); });
    }

    ~Editor() {
        if (marks_pastes_) {
            write_out(stop_marking_pastes);
        }
    }
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;

    /// Starts the next line with `text`. A line that is already being typed is left alone.
    void retype(const std::string& text) { keys_.insert(0, prompt_ == nullptr ? text : ""); }

    std::optional<std::string> read(const Prompt& prompt, const Interruption& interrupted) {
        prompt_ = &prompt;
        interrupted_ = &interrupted;
        shown_prompt_ = prompt();
        const char* typed = nullptr;
        for (retyping_ = true; std::exchange(retyping_, false);) {
            ask_for_marked_pastes();
            was_interrupted_ = false;
            int size = 0;
            typed = el_gets(line_.get(), &size);
        }
        prompt_ = nullptr;
        if (fault_) {
            std::rethrow_exception(std::exchange(fault_, nullptr));
        }
        if (typed == nullptr || was_interrupted_) {
            console_.ended_ = !was_interrupted_;
            write_out(was_interrupted_ ? "" : "\n");
            return std::nullopt;
        }
        const std::string line(protocol::trimmed(typed));
        if (HistEvent event{}; !line.empty()) {
            history(history_.get(), &event, H_ENTER, line.c_str());
        }
        return line;
    }

    /// Writes `text` where the line being typed was, and draws that line again below it.
    void write_above(const std::string& text) {
        if (prompt_ == nullptr) {
            return write_out(text);
        }
        write_out(erasure() + text);
        shown_prompt_ = (*prompt_)();
        el_set(line_.get(), EL_REFRESH);
    }

private:
    static Editor& self(EditLine* line) {
        void* editor = nullptr;
        el_get(line, EL_CLIENTDATA, &editor);
        return *static_cast<Editor*>(editor);
    }

    /// Repeated for each line, because a shell turns the marks off when the client comes back from Ctrl-Z.
    void ask_for_marked_pastes() {
        marks_pastes_ = variable("TERM") != "dumb";
        if (marks_pastes_) {
            write_out(mark_pastes);
            crash_guard::set_undo_sequence(stop_marking_pastes);
        }
    }

    /// The control sequence that wipes the prompt and what follows it, however many rows that has wrapped to.
    std::string erasure() {
        if (variable("TERM") == "dumb") {
            return "\n";  // A dumb terminal cannot erase, so start a new line instead.
        }
        winsize window{};
        const int columns = ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : 80;
        const LineInfo* line = el_line(line_.get());
        const int up = render::visible_width(shown_prompt_ + std::string(line->buffer, line->cursor)) / columns;
        return (up > 0 ? fmt::format("\x1b[{}A", up) : "") + "\r\x1b[J";
    }

    /// libedit's callback. Returns 1 for a key, or -1 to abandon the line. Exceptions must
    /// not pass through libedit's C code, so they are saved for `read` to rethrow.
    int next_key(wchar_t& key) {
        try {
            while (!pop_key(key)) {
                const auto keystroke = console_.input_.next_keystroke([this] { return tick(); });
                if (!keystroke) {
                    was_interrupted_ = true;
                    write_out(erasure());
                    return -1;
                }
                keys_ = keystroke->bytes;
            }
            return 1;
        } catch (const std::exception&) {
            fault_ = std::current_exception();
            write_out(erasure());
            return -1;
        }
    }

    bool pop_key(wchar_t& key) {
        while (!keys_.empty()) {
            const std::size_t used = std::mbrtowc(&key, keys_.data(), 1, &decoding_);
            keys_.erase(0, 1);
            if (used == 1) {
                return true;
            }
            if (used == static_cast<std::size_t>(-1)) {
                decoding_ = {};
            }
        }
        return false;
    }

    bool tick() {
        if ((*interrupted_ && (*interrupted_)()) || retype_after_signal()) {
            return true;
        }
        if ((*prompt_)() != shown_prompt_ && variable("TERM") != "dumb") {
            write_above("");
        }
        return false;
    }

    /// Each of libedit's signal handlers works only once, and libedit installs them only at the start of a line. So
    /// after one has fired, this abandons the line and replays its text and cursor position into a new one.
    bool retype_after_signal() {
        const std::ptrdiff_t armed = std::ranges::count_if(std::array{SIGTSTP, SIGCONT, SIGWINCH}, [](int signal) {
            struct sigaction action {};
            return ::sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_DFL;
        });
        if (std::exchange(armed_, armed) <= armed) {
            return false;
        }
        const LineInfoW* wide = el_wline(line_.get());
        const LineInfo* line = el_line(line_.get());
        constexpr char cursor_left = '\x02';
        keys_ = std::string(line->buffer, line->lastchar) +
                std::string(static_cast<std::size_t>(wide->lastchar - wide->cursor), cursor_left) + keys_;
        return retyping_ = true;
    }

    Console& console_;
    std::unique_ptr<History, void (*)(History*)> history_{history_init(), history_end};
    std::unique_ptr<EditLine, void (*)(EditLine*)> line_{el_init("marienbad", stdin, stdout, stderr), el_end};
    const Prompt* prompt_ = nullptr;  ///< Set while a line is being typed.
    const Interruption* interrupted_ = nullptr;
    std::ptrdiff_t armed_ = 0;  ///< How many of libedit's signal handlers were installed at the last check.
    bool retyping_ = false;
    bool marks_pastes_ = false;
    std::string shown_prompt_;
    std::string keys_;
    std::mbstate_t decoding_{};
    std::exception_ptr fault_;
    bool was_interrupted_ = false;
};

}  // namespace marienbad::client
