#pragma once

#include <functional>
#include <map>
#include <string>

#include <boost/asio/signal_set.hpp>

#include "server/net/asio.hpp"
#include "server/ssh/options.hpp"

namespace marienbad::ssh {

/// Accepts connections, refuses those beyond the limits, and forks a process for each of the others. So libssh can
/// block, and a fault in one visitor's connection ends no other.
class Listener {
public:
    /// Runs in the new process, which exits when it returns.
    using Serve = std::function<void(int socket, const std::string& ip_address)>;

    /// Throws std::runtime_error if the port cannot be used.
    Listener(const Options& options, Serve serve);

    [[nodiscard]] std::string url() const;
    /// Serves until SIGTERM or SIGINT, and then gives the visitors' processes a few seconds to end.
    void run();

private:
    net::Task<> accept_connections();
    net::Task<> handle_signals();
    net::Task<> refuse(net::Socket socket, std::string reason);
    /// The sentence that refuses a connection from this IP address, or an empty string if there is room for it.
    [[nodiscard]] std::string refusal_for(const std::string& limit_key) const;
    void admit(net::Socket socket, const boost::asio::ip::address& peer);
    [[noreturn]] void become_visitors_process(int socket, const std::string& ip_address, pid_t gateway);
    void stop();

    const Options& options_;
    Serve serve_;
    boost::asio::io_context io_;
    net::Acceptor acceptor_{io_.get_executor()};
    boost::asio::signal_set signals_{io_, SIGCHLD, SIGTERM, SIGINT};
    net::Timer last_chance_{io_.get_executor()};
    std::map<pid_t, std::string> visitors_;  ///< The `limit_key` of each process's IP address.
    int lingering_ = 0;                      ///< Refused connections that are still open.
    std::chrono::steady_clock::time_point next_warning_;
};

}  // namespace marienbad::ssh
