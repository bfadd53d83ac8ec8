#include "client-cli/engine/process.hpp"

#include <array>
#include <csignal>
#include <cstring>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client-cli/engine/keeper.hpp"
#include "client-cli/failure.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {

struct Process::Pipes {
    boost::asio::posix::stream_descriptor input;
    boost::asio::posix::stream_descriptor output;
    std::string unwritten;
    std::string unread;
    bool writing = false;
    std::optional<boost::system::error_code> read_outcome;
};

Process::Process(Loop& loop, const std::vector<std::string>& command) : loop_(loop) {
    std::array<int, 2> in{};
    std::array<int, 2> out{};
    std::array<int, 2> sockets{};
    if (::pipe2(in.data(), O_CLOEXEC) != 0 || ::pipe2(out.data(), O_CLOEXEC) != 0 ||
        ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0) {
        throw Failure(fmt::format("The engine cannot be started: {}.", std::strerror(errno)));
    }
    using Descriptor = boost::asio::posix::stream_descriptor;
    pipes_ = std::make_shared<Pipes>(Pipes{Descriptor(loop.io(), in[1]), Descriptor(loop.io(), out[0])});
    keeper_socket_ = sockets[0];
    std::string keeper_name(keeper::name);
    std::vector<char*> arguments{keeper_name.data()};
    for (const std::string& word : command) {
        arguments.push_back(const_cast<char*>(word.c_str()));
    }
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, sockets[1], keeper::socket_descriptor);
    posix_spawn_file_actions_addclosefrom_np(&actions, keeper::socket_descriptor + 1);
    // The client ignores SIGPIPE, and the engine must not inherit that.
    const auto ignoring = std::signal(SIGPIPE, SIG_DFL);
    int error = ::posix_spawn(&keeper_pid_, "/proc/self/exe", &actions, nullptr, arguments.data(), environ);
    std::ignore = std::signal(SIGPIPE, ignoring);
    posix_spawn_file_actions_destroy(&actions);
    ::close(in[0]);
    ::close(out[1]);
    ::close(sockets[1]);
    constexpr int longest_start_ms = 60'000;
    error = error != 0 ? error : report(longest_start_ms).value_or(ECHILD);
    if (error != 0) {
        stop();
        throw Failure(fmt::format(R"(The engine "{}" cannot be started: {}.)", protocol::printable(command[0], 200),
                                  std::strerror(error)));
    }
}

Process::~Process() {
    stop();
}

void Process::stop() {
    boost::system::error_code ignored;
    pipes_->input.close(ignored);
    pipes_->output.close(ignored);
    ::close(keeper_socket_);
    if (keeper_pid_ != 0) {
        ::waitpid(keeper_pid_, nullptr, 0);
    }
}

std::optional<int> Process::report(int timeout_ms) const {
    pollfd source{keeper_socket_, POLLIN, 0};
    int number = 0;
    const bool arrived = ::poll(&source, 1, timeout_ms) > 0 &&
                         ::recv(keeper_socket_, &number, sizeof number, MSG_WAITALL) == sizeof number;
    return arrived ? std::optional{number} : std::nullopt;
}

std::string Process::ending() const {
    const auto status = report(500);
    if (!status) {
        return "closed its output";
    }
    return WIFEXITED(*status) ? "exited with status " + std::to_string(WEXITSTATUS(*status))
                              : "was ended by signal " + std::to_string(WTERMSIG(*status));
}

std::string Process::exchange(const std::string& line, std::chrono::duration<double> timeout) {
    constexpr std::size_t longest_answer = 65'536;
    const auto deadline = Loop::Clock::now() + timeout;
    const auto is_late = [&] { return Loop::Clock::now() >= deadline; };
    pipes_->unwritten = line + '\n';
    pipes_->writing = true;
    boost::asio::async_write(pipes_->input, boost::asio::buffer(pipes_->unwritten),
                             [pipes = pipes_](auto /*error*/, auto /*size*/) { pipes->writing = false; });
    std::string answer;
    while (protocol::trimmed(answer).empty()) {
        pipes_->read_outcome.reset();
        boost::asio::async_read_until(pipes_->output, boost::asio::dynamic_buffer(pipes_->unread, longest_answer), '\n',
                                      [pipes = pipes_](auto error, auto /*size*/) { pipes->read_outcome = error; });
        loop_.run_until([&] { return (pipes_->read_outcome && !pipes_->writing) || is_late(); });
        if (!pipes_->read_outcome || pipes_->writing || is_late()) {
            throw Failure(
                fmt::format("The engine did not answer within {:g} s. Does it flush each line? It was given: {}",
                            timeout.count(), line));
        }
        if (*pipes_->read_outcome && pipes_->unread.empty()) {
            throw Failure(fmt::format("The engine {}. It was given: {}", ending(), line));
        }
        answer = pipes_->unread.substr(0, pipes_->unread.find('\n'));
        pipes_->unread.erase(0, answer.size() + 1);
    }
    return std::string(protocol::trimmed(answer));
}

}  // namespace marienbad::client
