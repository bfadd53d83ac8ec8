#include "client-cli/screen/crash_guard.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <tuple>

#include <termios.h>
#include <unistd.h>

namespace marienbad::client::crash_guard {
namespace {

// A signal handler may not allocate or call ncurses, so everything that it needs is prepared in advance.
termios original_modes{};
std::array<char, 256> undo_sequence{};
std::atomic<std::size_t> undo_size{0};
std::array<struct sigaction, NSIG> earlier_actions{};
/// A separate stack for the handler, because the crash may be a stack overflow.
std::array<char, 65'536> handler_stack{};

void restore_and_crash(int signal) {
    if (::tcgetpgrp(STDIN_FILENO) == ::getpgrp()) {  // A background job must not touch the terminal.
        std::ignore = ::write(STDOUT_FILENO, undo_sequence.data(), undo_size.load());
        ::tcsetattr(STDIN_FILENO, TCSANOW, &original_modes);
    }
    ::sigaction(signal, &earlier_actions[static_cast<std::size_t>(signal)], nullptr);
    std::ignore = std::raise(signal);
}

}  // namespace

void install() {
    ::tcgetattr(STDIN_FILENO, &original_modes);
    // Keep any signal stack that is already set: a sanitizer sets its own, and frees it later.
    if (stack_t current{}; ::sigaltstack(nullptr, &current) == 0 && current.ss_flags == SS_DISABLE) {
        const stack_t stack{.ss_sp = handler_stack.data(), .ss_size = handler_stack.size()};
        ::sigaltstack(&stack, nullptr);
    }
    struct sigaction action {};
    action.sa_handler = restore_and_crash;
    action.sa_flags = SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGXCPU, SIGXFSZ, SIGINT,
                             SIGTERM, SIGHUP, SIGQUIT}) {
        struct sigaction& earlier = earlier_actions.at(static_cast<std::size_t>(signal));
        ::sigaction(signal, nullptr, &earlier);
        if (earlier.sa_handler != SIG_IGN) {
            ::sigaction(signal, &action, nullptr);
        }
    }
}

void set_undo_sequence(std::string_view sequence) {
    undo_size = 0;
    undo_size = sequence.copy(undo_sequence.data(), undo_sequence.size());
}

}  // namespace marienbad::client::crash_guard
