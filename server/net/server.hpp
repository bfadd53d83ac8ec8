#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/net/handler.hpp"
#include "server/net/options.hpp"

namespace boost::asio {
class io_context;
}

namespace marienbad::net {

/// Serves HTTP and WebSockets on one port, on the thread that runs `io`. This header keeps Beast out of the rest of the
/// program. Every function ignores the id of a connection that has already closed.
class Server {
public:
    /// Binds the port. Throws std::runtime_error with a sentence that names the cause.
    Server(boost::asio::io_context& io, Options options, Handler& handler);
    ~Server();
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    void start();
    /// Stops accepting, and closes every connection with `code`.
    void stop(std::uint16_t code, std::string_view reason);

    /// Queues a text message. It leaves with the next `flush`.
    void send(ConnectionId connection, std::string_view message);
    /// Like `send`, at low priority. Messages for a large audience or a slow reader wait for `serve_crowds`.
    void send_to_spectators(std::span<const ConnectionId> audience, std::string_view message, Topic topic);
    /// Queues waiting broadcasts for a few spectators. Call it when there is spare time, once `crowds_due` has passed.
    void serve_crowds();
    [[nodiscard]] std::chrono::steady_clock::time_point crowds_due() const;
    void flush();
    /// Flushes if many connections have output, since writing costs less while their data is in the CPU's cache. Call
    /// it where those connections are unlikely to be sent another message straight away.
    void flush_if_many();
    void close(ConnectionId connection, std::uint16_t code, std::string_view reason);
    /// Sends a ping behind the connection's queued messages. The pong is reported to `Handler::on_pong`.
    void probe(ConnectionId connection);
    /// Stops or resumes reading from a connection.
    void hold(ConnectionId connection, bool held);

    /// Reads the certificate again, for new connections. If that throws, the old certificate stays in use.
    void reload_certificate();

    /// The server's URL. The host is `localhost` if the server listens on every interface.
    [[nodiscard]] std::string url() const;
    /// The URLs by which other machines could reach the server.
    [[nodiscard]] std::vector<std::string> neighbour_urls() const;
    [[nodiscard]] std::size_t connections() const;
    /// How many messages to spectators were dropped because a newer one replaced them.
    [[nodiscard]] std::uint64_t messages_skipped() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace marienbad::net
