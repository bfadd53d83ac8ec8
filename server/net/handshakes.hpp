#pragma once

#include <map>
#include <memory>
#include <string>

#include <boost/asio/experimental/channel.hpp>
#include <boost/asio/thread_pool.hpp>

#include "server/net/handler.hpp"
#include "server/net/tls.hpp"

namespace marienbad::net {

/// Runs the steps of TLS handshakes on a thread of low priority, so that they hold up no move. The client chooses how
/// much a step costs. So each IP address has one step under way at a time, and pays for it before its next.
class Handshakes {
public:
    /// A step fails at once if its IP address would have to wait longer than `timeout`.
    Handshakes(Executor executor, Handler& handler, std::chrono::milliseconds timeout);

    /// `ip` is empty for a trusted proxy, which is not limited.
    Task<TlsSession::Handshake> step(TlsSession& tls, std::string ip);

private:
    /// A lock, for coroutines: sending takes the channel's one place, and receiving frees it.
    using Turn = asio::experimental::channel<Executor, void(error_code)>;

    [[nodiscard]] std::shared_ptr<Turn> turn_of(const std::string& ip);
    Task<TlsSession::Handshake> run(TlsSession& tls);

    Executor executor_;
    Handler& handler_;
    std::chrono::milliseconds timeout_;
    std::map<std::string, std::shared_ptr<Turn>> turns_;  ///< For the IP addresses that have a step under way.
    asio::thread_pool thread_{1};
};

}  // namespace marienbad::net
