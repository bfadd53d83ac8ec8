#include "server/ssh/relay.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

#include <fmt/format.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

namespace marienbad::ssh {
namespace {

constexpr std::uint32_t chunk_size = 16 * 1024;
/// libssh buffers whatever a peer sends, even beyond the channel's window, which is at most 2 MiB.
constexpr int most_buffered = 4 * 1024 * 1024;

int watch_for_sigterm() {
    sigset_t signals{};
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    ::sigprocmask(SIG_BLOCK, &signals, nullptr);
    return ::signalfd(-1, &signals, 0);
}

}  // namespace

Relay::Relay(Connection& connection, ClientProcess& client, std::chrono::seconds idle_timeout)
    : connection_(connection),
      client_(client),
      idle_timeout_(idle_timeout),
      deadline_(Clock::now() + idle_timeout),
      signals_(watch_for_sigterm()) {
    connection_.on_resize([&client](winsize window) { client.resize(window); });
}

Relay::~Relay() {
    connection_.on_resize(nullptr);
    ::close(signals_);
}

bool Relay::run() {
    while (client_.descriptor(STDOUT_FILENO) >= 0 || client_.descriptor(STDERR_FILENO) >= 0) {
        if (Clock::now() >= deadline_) {
            if (!reason_.empty()) {
                return false;
            }
            const auto seconds = idle_timeout_.count();
            end_client(fmt::format("You have typed nothing for {} {}, so you are disconnected.",
                                   seconds < 120 ? seconds : seconds / 60, seconds < 120 ? "s" : "minutes"));
        }
        forward_output();
        forward_input();
        if (!await_progress()) {
            return false;
        }
    }
    return true;
}

void Relay::end_client(std::string reason) {
    reason_ = std::move(reason);
    deadline_ = Clock::now() + std::chrono::seconds{3};
    client_.terminate();
}

bool Relay::is_congested() const {
    return (ssh_get_poll_flags(connection_.session()) & SSH_WRITE_PENDING) != 0;
}

void Relay::forward_input() {
    if (input_.empty()) {
        input_.resize(chunk_size);
        const int size = ssh_channel_read_nonblocking(connection_.channel(), input_.data(), chunk_size, 0);
        input_.resize(static_cast<std::size_t>(std::max(size, 0)));
        if (size > 0 && reason_.empty()) {
            deadline_ = Clock::now() + idle_timeout_;
        }
    }
    if (!input_.empty()) {
        const auto written = ::write(client_.descriptor(STDIN_FILENO), input_.data(), input_.size());
        if (written >= 0) {
            input_.erase(0, static_cast<std::size_t>(written));
        } else if (errno != EAGAIN) {
            input_.clear();  // The client reads no more.
        }
    }
    if (input_.empty() && ssh_channel_is_eof(connection_.channel()) != 0) {
        client_.close(STDIN_FILENO);
    }
}

void Relay::read_output(int stream) {
    output_.resize(chunk_size);
    const auto size = ::read(client_.descriptor(stream), output_.data(), chunk_size);
    if (size == 0 || (size < 0 && errno != EAGAIN)) {
        client_.close(stream);
    }
    output_.resize(static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
    output_stream_ = stream;
}

/// libssh takes only what the channel's window has room for, and nothing while the two sides renew their keys.
void Relay::forward_output() {
    ssh_channel channel = connection_.channel();
    const auto size = std::min(ssh_channel_window_size(channel), static_cast<std::uint32_t>(output_.size()));
    if (size > 0) {
        const auto write = output_stream_ == STDOUT_FILENO ? ssh_channel_write : ssh_channel_write_stderr;
        output_.erase(0, static_cast<std::size_t>(std::max(write(channel, output_.data(), size), 0)));
    }
}

bool Relay::await_progress() {
    ssh_channel channel = connection_.channel();
    // A visitor can also send data on the channel's error stream, which nothing reads.
    const int on_error_stream = ssh_channel_poll(channel, 1);
    const int buffered = ssh_channel_poll(channel, 0);
    if (buffered == SSH_ERROR || buffered > most_buffered || on_error_stream > 0 ||
        ssh_channel_is_closed(channel) != 0) {
        return false;
    }
    const bool can_send = !is_congested() && output_.empty();
    const bool has_input =
        input_.empty() && (buffered > 0 || (buffered == SSH_EOF && client_.descriptor(STDIN_FILENO) >= 0));
    const auto watch = [](bool wanted, int descriptor, short events) {
        return pollfd{wanted ? descriptor : -1, events, 0};
    };
    std::array watched{watch(!input_.empty(), client_.descriptor(STDIN_FILENO), POLLOUT),
                       watch(can_send, client_.descriptor(STDOUT_FILENO), POLLIN),
                       watch(can_send, client_.descriptor(STDERR_FILENO), POLLIN),
                       watch(true, ssh_get_fd(connection_.session()), is_congested() ? POLLOUT : POLLIN),
                       watch(reason_.empty(), signals_, POLLIN)};
    // Output that waits for new keys is retried often. An earlier call to libssh may already have read the packet that
    // ends the key exchange, and then the socket would never wake this poll.
    const long longest_wait = !output_.empty() && ssh_channel_window_size(channel) > 0 ? 5 : 60'000;
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline_ - Clock::now()).count();
    ::poll(watched.data(), watched.size(), has_input ? 0 : static_cast<int>(std::clamp<long>(left, 0, longest_wait)));
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        if (watched.at(static_cast<std::size_t>(stream)).revents != 0 && output_.empty()) {
            read_output(stream);
        }
    }
    if (watched.back().revents != 0) {
        end_client("The ssh gateway is stopping. Your games are kept, so try again in a moment.");
    }
    return connection_.handle_packets({});
}

}  // namespace marienbad::ssh
