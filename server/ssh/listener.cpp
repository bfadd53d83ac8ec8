#include "server/ssh/listener.hpp"

#include <algorithm>
#include <csignal>
#include <tuple>
#include <utility>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/write.hpp>
#include <libssh/ssh2.h>
#include <spdlog/spdlog.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "server/net/address.hpp"
#include "server/net/listen.hpp"

namespace marienbad::ssh {
namespace {

namespace asio = boost::asio;

std::string big_endian(std::size_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
            static_cast<char>(number)};
}

/// A version line, and SSH_MSG_DISCONNECT with `reason` (RFC 4253, sections 6 and 11.1). That message is valid before
/// the key exchange, so a refusal costs no process and no cryptography, and ssh prints the reason.
std::string disconnection(const std::string& reason) {
    const std::string payload = char{SSH2_MSG_DISCONNECT} + big_endian(SSH2_DISCONNECT_TOO_MANY_CONNECTIONS) +
                                big_endian(reason.size()) + reason + big_endian(0);
    const std::size_t padding = 16 - (payload.size() + 5) % 8;
    return "SSH-2.0-marienbad\r\n" + big_endian(1 + payload.size() + padding) + static_cast<char>(padding) + payload +
           std::string(padding, '\0');
}

}  // namespace

Listener::Listener(const Options& options, Serve serve) : options_(options), serve_(std::move(serve)) {
    net::listen_on(acceptor_, options.host, options.port);
}

std::string Listener::url() const {
    const auto endpoint = acceptor_.local_endpoint();
    return fmt::format("ssh://{}:{}",
                       endpoint.address().is_unspecified() ? "localhost" : net::url_host(endpoint.address()),
                       endpoint.port());
}

void Listener::run() {
    asio::co_spawn(io_.get_executor(), accept_connections(), net::rethrow);
    asio::co_spawn(io_.get_executor(), handle_signals(), net::rethrow);
    io_.run();
}

net::Task<> Listener::accept_connections() {
    net::Timer pause(io_.get_executor());
    while (acceptor_.is_open()) {
        asio::ip::tcp::endpoint peer;
        auto [error, socket] = co_await acceptor_.async_accept(peer, net::use_task);
        if (!error) {
            admit(std::move(socket), net::unmapped(peer.address()));
        } else {  // Such as too many open files. Trying again at once would spin.
            pause.expires_after(std::chrono::milliseconds{100});
            co_await pause.async_wait(net::use_task);
        }
    }
}

std::string Listener::refusal_for(const std::string& limit_key) const {
    if (std::ssize(visitors_) >= options_.max_connections) {
        return "Marienbad's ssh gateway is full. Try again in a few minutes, or play in a browser.";
    }
    const auto from_there =
        std::ranges::count_if(visitors_, [&](const auto& each) { return each.second == limit_key; });
    return from_there < options_.max_connections_per_address
               ? ""
               : fmt::format("Your IP address has reached its limit of {} ssh connections. Close one, and try again.",
                             options_.max_connections_per_address);
}

void Listener::admit(net::Socket socket, const asio::ip::address& peer) {
    const std::string key = net::limit_key(peer);
    std::string refusal = refusal_for(key);
    if (refusal.empty()) {
        const pid_t gateway = ::getpid();
        const pid_t process = ::fork();
        if (process == 0) {
            become_visitors_process(socket.native_handle(), peer.to_string(), gateway);
        }
        if (process > 0) {
            visitors_.emplace(process, key);
            return;
        }
        refusal = "Marienbad's ssh gateway cannot start another process. Try again in a few minutes.";
    }
    if (const auto now = std::chrono::steady_clock::now(); now >= next_warning_) {
        next_warning_ = now + std::chrono::minutes{1};
        spdlog::warn("refused {}: {}", key, refusal);
    }
    asio::co_spawn(io_.get_executor(), refuse(std::move(socket), refusal), net::rethrow);
}

/// The socket stays open for a moment. Closing it with the visitor's bytes unread resets the connection, and their ssh
/// might then report that instead of the reason.
net::Task<> Listener::refuse(net::Socket socket, std::string reason) {
    constexpr int most_lingering = 200;
    const std::string bytes = disconnection(reason);
    co_await asio::async_write(socket, asio::buffer(bytes), net::use_task);
    if (lingering_ < most_lingering) {
        ++lingering_;
        net::Timer pause(io_.get_executor(), std::chrono::seconds{2});
        co_await pause.async_wait(net::use_task);
        --lingering_;
    }
}

/// The new process must not touch Asio, whose descriptors it shares with the gateway. It closes them all, and exits
/// without running destructors.
void Listener::become_visitors_process(int socket, const std::string& ip_address, pid_t gateway) {
    constexpr int kept = STDERR_FILENO + 1;
    for (const int signal : {SIGCHLD, SIGTERM, SIGINT}) {
        std::ignore = std::signal(signal, SIG_DFL);
    }
    ::dup2(socket, kept);
    ::closefrom(kept + 1);
    // Ctrl-C at the gateway's terminal then reaches only the gateway, which ends its visitors politely.
    ::setpgid(0, 0);
    ::prctl(PR_SET_PDEATHSIG, SIGTERM);
    ::setpriority(PRIO_PROCESS, 0, 5);  // Drawing screens must not delay a game server on the same machine.
    try {
        if (::getppid() == gateway) {
            serve_(kept, ip_address);
        }
    } catch (const std::exception& failure) {
        spdlog::error("{}", failure.what());
    }
    ::_exit(EXIT_SUCCESS);
}

net::Task<> Listener::handle_signals() {
    while (acceptor_.is_open() || !visitors_.empty()) {
        const auto [error, signal] = co_await signals_.async_wait(net::use_task);
        if (signal != SIGCHLD && acceptor_.is_open()) {
            stop();
        }
        for (pid_t ended = ::waitpid(-1, nullptr, WNOHANG); ended > 0; ended = ::waitpid(-1, nullptr, WNOHANG)) {
            visitors_.erase(ended);
        }
    }
    io_.stop();
}

void Listener::stop() {
    const auto signal_all = [this](int signal) {
        for (const auto& [process, key] : visitors_) {
            ::kill(process, signal);
        }
    };
    acceptor_.close();
    signal_all(SIGTERM);
    last_chance_.expires_after(std::chrono::seconds{4});
    last_chance_.async_wait([signal_all](boost::system::error_code /*error*/) { signal_all(SIGKILL); });
}

}  // namespace marienbad::ssh
