#include "client-cli/screen/terminal.hpp"

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <regex>
#include <tuple>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <curses.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <termcap.h>
#include <unistd.h>

#include "client-cli/failure.hpp"
#include "client-cli/screen/crash_guard.hpp"
#include "client-cli/screen/layout.hpp"

namespace marienbad::client {
namespace {

void send_control(const std::string& sequence) {
    std::ignore = std::fputs(sequence.c_str(), stdout);
    std::ignore = std::fflush(stdout);
}

constexpr const char* save_title = "\x1b[22;2t";
constexpr const char* restore_title = "\x1b[23;2t";

/// The control sequence that `endwin` would send. The crash handler needs it, because it cannot call ncurses.
std::string leaving_sequence() {
    std::string sequence = "\x1b[?1000l\x1b[?1006l";  // Turns mouse reporting off.
    for (const char* capability : {"sgr0", "cnorm", "rmkx", "rmcup"}) {
        if (const char* text = tigetstr(capability)) {
            sequence += std::regex_replace(text, std::regex(R"(\$<[^>]*>)"), "");  // Without terminfo's delays.
        }
    }
    return sequence + restore_title;
}

std::optional<Terminal::Input> named_key(int code) {
    using Kind = Key::Kind;
    using Edit = Terminal::Edit;
    static const std::map<int, Terminal::Input> keys{
        {KEY_UP, Key{Kind::up}},       {KEY_DOWN, Key{Kind::down}},      {KEY_LEFT, Key{Kind::left}},
        {KEY_RIGHT, Key{Kind::right}}, {KEY_HOME, Key{Kind::home}},      {KEY_END, Key{Kind::end}},
        {KEY_ENTER, Key{Kind::enter}}, {KEY_BACKSPACE, Edit::backspace}, {KEY_DC, Edit::erase},
        {KEY_PPAGE, Edit::page_up},    {KEY_NPAGE, Edit::page_down}};
    if (MEVENT mouse{}; code == KEY_MOUSE && getmouse(&mouse) == OK && (mouse.bstate & BUTTON1_PRESSED) != 0) {
        return Key{Kind::click, mouse.x, mouse.y};
    }
    return keys.contains(code) ? std::optional{keys.at(code)} : std::nullopt;
}

}  // namespace

/// ncurses reads from a pipe that `feed` fills, because Console must be the only reader of standard input.
struct Terminal::Impl {
    explicit Impl(Loop& loop) : signals(loop.io()) {}

    boost::asio::signal_set signals;
    std::array<int, 2> pipe{};
    std::FILE* input = nullptr;
    SCREEN* screen = nullptr;
};

bool Terminal::is_capable() {
    const char* name = std::getenv("TERM");
    return name != nullptr && tgetent(nullptr, name) == 1 && tgetstr("cm", nullptr) != nullptr;
}

Terminal::Terminal(Loop& loop, std::function<void()> on_restored)
    : impl_(std::make_unique<Impl>(loop)), on_restored_(std::move(on_restored)) {
    // ncurses does not replace existing signal handlers, so setting these first leaves it to handle only Ctrl-Z.
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGWINCH}) {
        impl_->signals.add(signal);
    }
    impl_->input = ::pipe2(impl_->pipe.data(), O_CLOEXEC) == 0 ? ::fdopen(impl_->pipe[0], "r") : nullptr;
    impl_->screen = impl_->input != nullptr ? newterm(nullptr, stdout, impl_->input) : nullptr;
    if (impl_->screen == nullptr) {
        throw Fatal("This terminal cannot be drawn on. Add --plain.");
    }
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, true);
    nodelay(stdscr, true);
    typeahead(-1);
    set_escdelay(25);
    mousemask(BUTTON1_PRESSED, nullptr);
    mouseinterval(0);
    start_color();
    use_default_colors();
    init_pair(1, COLOR_RED, -1);
    send_control(save_title);
    crash_guard::set_undo_sequence(leaving_sequence());
    await_signal();
}

Terminal::~Terminal() {
    restore();
    delscreen(impl_->screen);
    std::ignore = std::fclose(impl_->input);
    ::close(impl_->pipe[1]);
}

void Terminal::restore() {
    endwin();
    send_control(restore_title);
    crash_guard::set_undo_sequence("");
    on_restored_();
}

void Terminal::await_signal() {
    impl_->signals.async_wait([this](boost::system::error_code error, int signal) {
        if (error) {
            return;
        }
        if (signal != SIGWINCH) {
            restore();
            impl_->signals.clear();
            std::ignore = std::raise(signal);
        }
        if (winsize window{}; ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0) {
            resizeterm(window.ws_row, window.ws_col);
        }
        await_signal();
    });
}

void Terminal::feed(const std::string& bytes) {
    std::ignore = ::write(impl_->pipe[1], bytes.data(), bytes.size());
}

std::optional<Terminal::Input> Terminal::next() {
    wint_t code = 0;
    for (int kind = wget_wch(stdscr, &code); kind != ERR; kind = wget_wch(stdscr, &code)) {
        if (kind == OK && (code == L'\r' || code == L'\n' || code == L'\x1b')) {
            return Key{code == L'\x1b' ? Key::Kind::escape : Key::Kind::enter};
        }
        if (kind == OK) {
            return static_cast<wchar_t>(code);
        }
        if (const auto key = named_key(static_cast<int>(code))) {
            return key;
        }
    }
    return std::nullopt;
}

Panel::Space Terminal::size() {
    return {getmaxx(stdscr), getmaxy(stdscr)};
}

void Terminal::show(const Lines& lines, int cursor_column, const std::string& title) {
    werase(stdscr);
    for (int row = 0; const std::string& line : lines) {
        wmove(stdscr, row++, 0);
        render::for_each_span(line, [](std::string_view text, int code) {
            wattr_set(stdscr, code == 1 ? A_BOLD : (code == 2 ? A_DIM : A_NORMAL), code == 31 ? 1 : 0, nullptr);
            waddstr(stdscr, std::string(text).c_str());
        });
    }
    wmove(stdscr, std::max(size().rows - 2, 0), cursor_column);
    wrefresh(stdscr);
    if (std::exchange(title_, title) != title) {
        send_control("\x1b]2;" + title + '\a');
    }
}

}  // namespace marienbad::client
