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

/// HTTP and WebSockets on one port. Everything here runs on the thread that runs `io`. This header keeps Beast out
/// of the rest of the program. A connection that has gone is ignored wherever it is named.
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
    /// The same for those who can wait. A crowd gets it through `serve_crowds`, and so does whoever is behind.
    void send_to_spectators(std::span<const ConnectionId> audience, std::string_view message, Topic topic);
    /// Queues messages for a few of them. To be called when there is time to spare, from `crowds_due` on.
    void serve_crowds();
    [[nodiscard]] std::chrono::steady_clock::time_point crowds_due() const;
    void flush();
    /// Flushes if several connections are waiting, since writing to them costs less while they are in the
    /// processor's cache. To be called where a connection's next message is not likely to follow at once.
    void flush_if_many();
    void close(ConnectionId connection, std::uint16_t code, std::string_view reason);
    /// Pings a connection now, after what it has been sent.
    void probe(ConnectionId connection);
    /// Stops or resumes reading from a connection.
    void hold(ConnectionId connection, bool held);

    /// New connections get the certificate as it now is on disk. If that throws, the old one stays.
    void reload_certificate();

    /// Where it listens, as a URL, with `localhost` for every interface.
    [[nodiscard]] std::string url() const;
    /// The URLs by which other machines could reach it.
    [[nodiscard]] std::vector<std::string> neighbour_urls() const;
    [[nodiscard]] std::size_t connections() const;
    /// Those that a spectator never got, since a newer one came first.
    [[nodiscard]] std::uint64_t messages_skipped() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace marienbad::net
