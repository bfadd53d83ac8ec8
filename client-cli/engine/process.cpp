#include "client-cli/engine/process.hpp"

#include <array>
#include <csignal>
#include <cstring>
#include <thread>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client-cli/failure.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

constexpr std::size_t longest_answer = 65'536;

}  // namespace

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
    if (::pipe2(in.data(), O_CLOEXEC) != 0 || ::pipe2(out.data(), O_CLOEXEC) != 0) {
        throw Failure(fmt::format("The engine cannot be started: {}.", std::strerror(errno)));
    }
    using Descriptor = boost::asio::posix::stream_descriptor;
    pipes_ = std::make_shared<Pipes>(Pipes{Descriptor(loop.io(), in[1]), Descriptor(loop.io(), out[0])});
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (const std::string& word : command) {
        arguments.push_back(const_cast<char*>(word.c_str()));
    }
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    const auto ignoring = std::signal(SIGPIPE, SIG_DFL);  // Or else it would inherit that.
    const int error = ::posix_spawnp(&pid_, arguments[0], &actions, nullptr, arguments.data(), environ);
    std::ignore = std::signal(SIGPIPE, ignoring);
    posix_spawn_file_actions_destroy(&actions);
    ::close(in[0]);
    ::close(out[1]);
    if (error != 0) {
        throw Failure(fmt::format(R"(The engine "{}" cannot be started: {}.)", protocol::printable(command[0], 200),
                                  std::strerror(error)));
    }
}

Process::~Process() {
    boost::system::error_code ignored;
    pipes_->input.close(ignored);
    pipes_->output.close(ignored);
    if (pid_ != 0 && reap().empty()) {
        ::kill(pid_, SIGKILL);
        ::waitpid(pid_, nullptr, 0);
    }
}

std::string Process::reap() {
    for (int tries = 0; tries < 100; ++tries) {
        if (int status = 0; ::waitpid(pid_, &status, WNOHANG) == pid_) {
            pid_ = 0;
            return WIFEXITED(status) ? "exited with status " + std::to_string(WEXITSTATUS(status))
                                     : "was ended by signal " + std::to_string(WTERMSIG(status));
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    return "";
}

std::string Process::exchange(const std::string& line, std::chrono::duration<double> patience) {
    const auto deadline = Loop::Clock::now() + patience;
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
                            patience.count(), line));
        }
        if (*pipes_->read_outcome && pipes_->unread.empty()) {
            const std::string how = reap();
            throw Failure(
                fmt::format("The engine {}. It was given: {}", how.empty() ? "closed its output" : how, line));
        }
        answer = pipes_->unread.substr(0, pipes_->unread.find('\n'));
        pipes_->unread.erase(0, answer.size() + 1);
    }
    return std::string(protocol::trimmed(answer));
}

}  // namespace marienbad::client
