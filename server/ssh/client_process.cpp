#include "server/ssh/client_process.hpp"

#include <csignal>
#include <cstdio>
#include <system_error>
#include <tuple>
#include <utility>

#include <fcntl.h>
#include <pty.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

namespace marienbad::ssh {
namespace {

using Streams = std::array<int, 3>;

void check(bool succeeded, const char* what) {
    if (!succeeded) {
        throw std::system_error(errno, std::generic_category(), what);
    }
}

/// Returns the gateway's ends and the client's.
std::pair<Streams, Streams> open_terminal(const winsize& window) {
    int master = -1;
    int slave = -1;
    check(::openpty(&master, &slave, nullptr, nullptr, &window) == 0, "cannot open a terminal");
    // There is no shell to return to after Ctrl-Z. Ctrl-S would seem to freeze the game.
    termios modes{};
    ::tcgetattr(slave, &modes);
    modes.c_cc[VSUSP] = modes.c_cc[VQUIT] = modes.c_cc[VSTOP] = _POSIX_VDISABLE;
    ::tcsetattr(slave, TCSANOW, &modes);
    return {{master, ::dup(master), -1}, {slave, ::dup(slave), ::dup(slave)}};
}

std::pair<Streams, Streams> open_pipes() {
    std::array<std::array<int, 2>, 3> pipes{};
    for (auto& ends : pipes) {
        check(::pipe(ends.data()) == 0, "cannot open a pipe");
    }
    return {{pipes[0][1], pipes[1][0], pipes[2][0]}, {pipes[0][0], pipes[1][1], pipes[2][1]}};
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) {
        pointers.push_back(word.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

[[noreturn]] void become_client(const Streams& streams, char* const* arguments, char* const* variables) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    ::setsid();
    for (int stream = 0; const int descriptor : streams) {
        ::dup2(descriptor, stream++);
    }
    ::ioctl(STDIN_FILENO, TIOCSCTTY, 0);  // Makes Ctrl-C and window changes reach the client. A pipe ignores it.
    ::closefrom(STDERR_FILENO + 1);
    sigset_t none{};
    sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    ::execve(arguments[0], arguments, variables);
    std::ignore = std::fputs("The gateway cannot start the game. Try again later.\n", stderr);
    ::_exit(127);
}

}  // namespace

ClientProcess::ClientProcess(std::vector<std::string> arguments, std::vector<std::string> variables,
                             const std::optional<winsize>& window) {
    const auto [ours, theirs] = window ? open_terminal(*window) : open_pipes();
    descriptors_ = ours;
    pid_ = ::fork();
    check(pid_ >= 0, "cannot start the client");
    if (pid_ == 0) {
        become_client(theirs, pointers_to(arguments).data(), pointers_to(variables).data());
    }
    for (std::size_t stream = 0; stream < ours.size(); ++stream) {
        ::close(theirs.at(stream));
        ::fcntl(ours.at(stream), F_SETFL, O_NONBLOCK);
    }
}

ClientProcess::~ClientProcess() {
    if (pid_ > 0) {
        ::kill(pid_, SIGKILL);
        std::ignore = wait();
    }
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        close(stream);
    }
}

void ClientProcess::close(int stream) {
    if (descriptor(stream) >= 0) {
        ::close(std::exchange(descriptors_.at(static_cast<std::size_t>(stream)), -1));
    }
}

void ClientProcess::resize(winsize window) const {
    ::ioctl(descriptor(STDOUT_FILENO), TIOCSWINSZ, &window);
}

void ClientProcess::terminate() const {
    if (pid_ > 0) {
        ::kill(pid_, SIGTERM);
    }
}

int ClientProcess::wait() {
    int status = 0;
    ::waitpid(std::exchange(pid_, -1), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace marienbad::ssh
