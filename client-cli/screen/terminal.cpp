#include "client-cli/screen/terminal.hpp"

#include <algorithm>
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
#include <sys/ioctl.h>
#include <termcap.h>
#include <unistd.h>

#include "client-cli/failure.hpp"
#include "client-cli/screen/crash_guard.hpp"
#include "client-cli/screen/layout.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

using Kind = Key::Kind;

constexpr const char* save_title = "\x1b[22;2t";
constexpr const char* restore_title = "\x1b[23;2t";
constexpr const char* report_clicks = "\x1b[?1000h\x1b[?1006h";
constexpr const char* stop_reporting_clicks = "\x1b[?1000l\x1b[?1006l";

void send_control(const std::string& sequence) {
    std::ignore = std::fputs(sequence.c_str(), stdout);
    std::ignore = std::fflush(stdout);
}

/// Undoes the modes that ncurses does not know about.
std::string own_modes_off() {
    return std::string(stop_reporting_clicks) + stop_marking_pastes + restore_title;
}

/// The control sequence that `endwin` would send. The crash handler needs it, because it cannot call ncurses.
std::string curses_modes_off() {
    std::string sequence;
    for (const char* capability : {"sgr0", "cnorm", "rmkx", "rmcup"}) {
        if (const char* text = tigetstr(capability)) {
            sequence += std::regex_replace(text, std::regex(R"(\$<[^>]*>)"), "");  // Without terminfo's delays.
        }
    }
    return sequence;
}

void turn_own_modes_on() {
    send_control(std::string(save_title) + mark_pastes);
    crash_guard::set_undo_sequence(curses_modes_off() + own_modes_off());
}

/// Reads a press of the left button or a turn of the wheel, in xterm's new encoding or its old one.
std::optional<Key> mouse_key(const std::string& bytes) {
    static const std::regex pressed("\x1b\\[<(\\d{1,3});(\\d{1,4});(\\d{1,4})M");
    std::smatch parts;
    const bool is_old = bytes.starts_with("\x1b[M");
    if (!is_old && !std::regex_match(bytes, parts, pressed)) {
        return std::nullopt;
    }
    const auto number = [&](std::size_t which) {
        return is_old ? static_cast<unsigned char>(bytes.at(2 + which)) - ' ' : std::stoi(parts[which]);
    };
    const std::map<int, Kind> buttons{{0, Kind::click}, {64, Kind::up}, {65, Kind::down}};
    const auto button = buttons.find(number(1));
    return button == buttons.end() ? std::nullopt
                                   : std::optional{Key{button->second, "", number(2) - 1, number(3) - 1}};
}

/// Looks an escape sequence up in the terminal's description.
std::optional<Key> named_key(const std::string& bytes) {
    static const std::map<int, Kind> keys{
        {KEY_UP, Kind::up},         {KEY_DOWN, Kind::down},       {KEY_LEFT, Kind::left},     {KEY_RIGHT, Kind::right},
        {KEY_HOME, Kind::home},     {KEY_END, Kind::end},         {KEY_ENTER, Kind::enter},   {KEY_DC, Kind::erase},
        {KEY_PPAGE, Kind::page_up}, {KEY_NPAGE, Kind::page_down}, {KEY_BTAB, Kind::back_tab}, {KEY_F(1), Kind::help}};
    // An arrow has two spellings, ESC O A and ESC [ A, and the description lists only one.
    std::string other = bytes;
    other[1] = bytes[1] == 'O' ? '[' : 'O';
    for (const std::string& spelling : {bytes, other}) {
        if (const auto found = keys.find(key_defined(spelling.c_str())); found != keys.end()) {
            return Key{found->second};
        }
    }
    return mouse_key(bytes);
}

void paint(const Canvas::Piece& piece) {
    int room = wmove(stdscr, piece.at.row, piece.at.column) == OK ? getmaxx(stdscr) - piece.at.column : -1;
    render::for_each_span(piece.text, [&](std::string_view text, int code) {
        static const std::map<int, attr_t> attributes{{1, A_BOLD}, {2, A_DIM}, {7, A_REVERSE}};
        wattr_set(stdscr, attributes.contains(code) ? attributes.at(code) : A_NORMAL, code == 31 ? 1 : 0, nullptr);
        for (const std::string_view each : protocol::characters_of(text)) {
            const int width = render::character_width(each);
            room -= std::abs(width);
            if (room >= 0) {
                waddstr(stdscr, width < 0 ? "?" : std::string(each).c_str());
            }
        }
    });
}

void fit_to_window() {
    if (winsize window{}; ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0) {
        resizeterm(window.ws_row, window.ws_col);
    }
    clearok(curscr, true);
}

}  // namespace

struct Terminal::Impl {
    explicit Impl(Loop& loop) : signals(loop.io()) {}
    boost::asio::signal_set signals;
    SCREEN* screen = nullptr;
};

bool Terminal::is_capable() {
    const char* name = std::getenv("TERM");
    return name != nullptr && tgetent(nullptr, name) == 1 && tgetstr("cm", nullptr) != nullptr;
}

void Terminal::choose_description(bool is_visitor) {
    const char* name = std::getenv("TERM");
    if (name != nullptr && tgetent(nullptr, name) == 1) {
        return;
    }
    const bool has_descriptions = tgetent(nullptr, "xterm-256color") == 1;
    const bool may_be_xterm = name != nullptr && *name != '\0' && std::string_view(name) != "dumb";
    if (!has_descriptions && may_be_xterm) {
        ::setenv("TERMINFO", MARIENBAD_XTERM_DESCRIPTION, 1);
    }
    if (has_descriptions ? is_visitor : may_be_xterm) {
        ::setenv("TERM", "xterm-256color", 1);
    }
}

// ncurses only draws. It never reads standard input, which has one reader in StandardInput.
Terminal::Terminal(Loop& loop, std::function<void()> on_ended)
    : impl_(std::make_unique<Impl>(loop)), on_ended_(std::move(on_ended)) {
    watch_signals();  // ncurses leaves a signal alone if it already has a handler.
    use_env(false);   // An exported LINES or COLUMNS may be out of date, so only the window's real size counts.
    use_tioctl(true);
    impl_->screen = newterm(nullptr, stdout, stdin);
    if (impl_->screen == nullptr) {
        throw Fatal("This terminal cannot be drawn on. Add --plain.");
    }
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, true);
    typeahead(-1);
    start_color();
    use_default_colors();
    init_pair(1, COLOR_RED, -1);
    turn_own_modes_on();
    await_signal();
}

Terminal::~Terminal() {
    leave();
    on_ended_();
    delscreen(impl_->screen);
}

void Terminal::leave() {
    endwin();
    send_control(own_modes_off());
    title_.clear();
    reports_clicks_ = false;
    crash_guard::set_undo_sequence("");
}

void Terminal::watch_signals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH}) {
        impl_->signals.add(signal);
    }
}

void Terminal::await_signal() {
    impl_->signals.async_wait([this](boost::system::error_code error, int signal) {
        if (!error) {
            on_signal(signal);
            await_signal();
        }
    });
}

void Terminal::on_signal(int signal) {
    if (signal != SIGWINCH && signal != SIGCONT) {
        leave();
        if (signal != SIGTSTP) {
            on_ended_();
        }
        // With the default handlers back, the signal has its usual effect, and `kill` can end a stopped client.
        impl_->signals.clear();
        std::ignore = std::raise(signal);
        reset_prog_mode();  // After `bg`, this stops the client again until it is in the foreground.
        watch_signals();
        turn_own_modes_on();
    }
    fit_to_window();  // A stopped client is not told when its window changes.
}

std::optional<Key> Terminal::decode(const Keystroke& keystroke) {
    static const std::map<std::string, Kind> plain{{"\r", Kind::enter},     {"\n", Kind::enter},
                                                   {"\t", Kind::tab},       {"\x1b", Kind::escape},
                                                   {"\b", Kind::backspace}, {"\x7f", Kind::backspace}};
    const std::string& bytes = keystroke.bytes;
    if (keystroke.pasted) {
        return Key{Kind::paste, bytes};
    }
    if (plain.contains(bytes)) {
        return Key{plain.at(bytes)};
    }
    if (bytes.starts_with('\x1b')) {
        return named_key(bytes);
    }
    if (static_cast<unsigned char>(bytes.at(0)) < ' ') {
        return Key{Kind::control, {static_cast<char>(bytes[0] + '@')}};
    }
    return protocol::printable(bytes) == bytes ? std::optional{Key{Kind::character, bytes}} : std::nullopt;
}

Size Terminal::size() {
    return {getmaxx(stdscr), getmaxy(stdscr)};
}

void Terminal::show(const Canvas& canvas, const Panel::Frame& frame) {
    werase(stdscr);
    std::ranges::for_each(canvas.pieces(), paint);
    const Point cursor = frame.cursor.value_or(Point{});
    wmove(stdscr, cursor.row, cursor.column);
    curs_set(frame.cursor ? 1 : 0);
    wrefresh(stdscr);
    if (std::exchange(title_, frame.title) != frame.title) {
        send_control("\x1b]2;" + title_ + '\a');
    }
    if (std::exchange(reports_clicks_, frame.takes_clicks) != frame.takes_clicks) {
        send_control(reports_clicks_ ? report_clicks : stop_reporting_clicks);
    }
}

}  // namespace marienbad::client
