#include "client-cli/engine/keeper.hpp"

#include <array>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <string>
#include <tuple>
#include <vector>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace marienbad::client::keeper {
namespace {

/// How long an engine has to exit by itself, once its input has ended.
constexpr int grace_ms = 500;

void tell_client(int number) {
    std::ignore = ::send(socket_descriptor, &number, sizeof number, MSG_NOSIGNAL);
}

/// Returns an `errno`, or 0.
int start_engine(char* const* command, pid_t& engine) {
    sigset_t none{};
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    const int error = ::posix_spawnp(&engine, command[0], nullptr, &attributes, command, environ);
    posix_spawnattr_destroy(&attributes);
    return error;
}

/// Reaps the children that have exited. If the engine is among them, sends its status to the client and sets `engine`
/// to 0.
void collect(pid_t& engine) {
    int status = 0;
    for (pid_t ended = 0; (ended = ::waitpid(-1, &status, WNOHANG)) > 0;) {
        if (ended == engine) {
            tell_client(status);
            engine = 0;
        }
    }
}

/// Returns when the client has gone, or when a signal asks the keeper itself to stop.
void wait_for_end(int signals, pid_t& engine) {
    std::array<pollfd, 2> sources{{{socket_descriptor, POLLIN, 0}, {signals, POLLIN, 0}}};
    while (::poll(sources.data(), sources.size(), -1) > 0 && sources[0].revents == 0) {
        signalfd_siginfo received{};
        if (::read(signals, &received, sizeof received) <= 0 || received.ssi_signo != SIGCHLD) {
            return;
        }
        collect(engine);
    }
}

/// The children of a killed process become the keeper's, so each round kills one generation.
void kill_descendants() {
    constexpr int most_generations = 1000;
    const std::string list = "/proc/self/task/" + std::to_string(::getpid()) + "/children";
    bool killed_some = true;
    for (int round = 0; killed_some && round < most_generations; ++round) {
        std::vector<pid_t> killed;
        std::ifstream children(list);
        for (pid_t child = 0; children >> child;) {
            if (::kill(child, SIGKILL) == 0) {
                killed.push_back(child);
            }
        }
        for (const pid_t child : killed) {
            ::waitpid(child, nullptr, 0);
        }
        killed_some = !killed.empty();
    }
}

}  // namespace

int run(char* const* command) {
    sigset_t awaited{};
    sigemptyset(&awaited);
    for (const int signal : {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
        sigaddset(&awaited, signal);
    }
    ::sigprocmask(SIG_BLOCK, &awaited, nullptr);
    const int signals = ::signalfd(-1, &awaited, SFD_CLOEXEC);
    ::fcntl(socket_descriptor, F_SETFD, FD_CLOEXEC);
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    ::prctl(PR_SET_NAME, "engine-keeper");

    pid_t engine = 0;
    const int error = start_engine(command, engine);
    // The engine stays in the client's process group, where Ctrl-C and Ctrl-Z reach it. The keeper must outlive a kill
    // of that group, so it leaves. It leaves the session too: otherwise the kernel could take the engine's exit for the
    // orphaning of that group, and signal every process in it.
    ::setsid();
    ::close(STDIN_FILENO);
    ::close(STDOUT_FILENO);
    tell_client(error);
    if (error != 0) {
        return EXIT_FAILURE;
    }
    wait_for_end(signals, engine);
    constexpr int step_ms = 5;
    for (int waited = 0; engine != 0 && waited < grace_ms; waited += step_ms) {
        ::poll(nullptr, 0, step_ms);
        collect(engine);
    }
    if (engine != 0) {
        ::kill(engine, SIGKILL);  // `kill_descendants` finds nothing on a kernel that does not list children in /proc.
    }
    kill_descendants();
    return EXIT_SUCCESS;
}

}  // namespace marienbad::client::keeper
