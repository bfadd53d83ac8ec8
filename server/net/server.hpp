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
    static std::unique_ptr<Server> bind(boost::asio::io_context& io, Options options, Handler& handler);
    virtual ~Server() = default;

    virtual void start() = 0;
    /// Stops accepting, and closes every connection with `code`.
    virtual void stop(std::uint16_t code, std::string_view reason) = 0;

    /// Queues a text message. It leaves with the next `flush`.
    virtual void send(ConnectionId connection, std::string_view message) = 0;
    /// Like `send`, at low priority. Messages for a large audience or a slow reader wait for `serve_crowds`.
    virtual void send_to_spectators(std::span<const ConnectionId> audience, std::string_view message, Topic topic) = 0;
    /// Queues waiting broadcasts for a few spectators. Call it when there is spare time, once `crowds_due` has passed.
    virtual void serve_crowds() = 0;
    [[nodiscard]] virtual std::chrono::steady_clock::time_point crowds_due() const = 0;
    virtual void flush() = 0;
    /// Flushes if many connections have output, since writing costs less while their data is in the CPU's cache. Call
    /// it where those connections are unlikely to be sent another message straight away.
    virtual void flush_if_many() = 0;
    virtual void close(ConnectionId connection, std::uint16_t code, std::string_view reason) = 0;
    /// Sends a ping behind the connection's queued messages. The pong is reported to `Handler::on_pong`.
    virtual void probe(ConnectionId connection) = 0;
    /// Stops or resumes reading from a connection.
    virtual void hold(ConnectionId connection, bool held) = 0;

    /// Reads the certificate again, for new connections. If that throws, the old certificate stays in use.
    virtual void reload_certificate() = 0;

    /// The server's URL. The host is `localhost` if the server listens on every interface.
    [[nodiscard]] virtual std::string url() const = 0;
    /// The URLs by which other machines could reach the server.
    [[nodiscard]] virtual std::vector<std::string> neighbour_urls() const = 0;
    [[nodiscard]] virtual std::size_t connections() const = 0;
    /// The output that waits for slow readers, in the server and in the kernel.
    [[nodiscard]] virtual std::size_t unsent_bytes() const = 0;
    /// How many messages to spectators were dropped because a newer one replaced them.
    [[nodiscard]] virtual std::uint64_t messages_skipped() const = 0;
};

}  // namespace marienbad::net
