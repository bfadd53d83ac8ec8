#pragma once

#include <functional>
#include <memory>
#include <string>

#include <boost/asio/append.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/stream.hpp>

#include "server/net/asio.hpp"
#include "server/net/outbox.hpp"

namespace marienbad::net {

/// A socket, TLS if it is on, and an outbox in front of both.
///
/// Every write, by Beast or by the server, is appended to the outbox and completes at once. So a socket has only one
/// writer, no message waits for an earlier write, and everything queued before a flush leaves in one system call.
/// Hiding TLS in here also means that Beast's templates are compiled once rather than twice.
class BufferedStream {
public:
    using executor_type = Executor;

    BufferedStream(Socket socket, std::shared_ptr<asio::ssl::context> tls, std::size_t max_unsent);

    /// Sets the object that contains this stream. A write in progress keeps that object alive.
    void set_owner(std::weak_ptr<void> owner) { owner_ = std::move(owner); }
    /// Does the TLS handshake if TLS is on. Returns false if the handshake fails.
    Task<bool> secure();

    /// Queues a frame. If the outbox would overflow, the peer is not reading, so this closes the socket and fails.
    bool queue(Outbox::Opcode opcode, std::string_view payload);
    bool queue(std::string_view bytes);
    /// Starts sending what is queued.
    void flush();
    /// Sends what is queued, and then shuts down the sending side.
    void finish();
    /// Closes the socket now. Every operation under way ends with an error.
    void close_now();
    /// Sets a deadline, replacing any earlier one. At the deadline the socket is closed and `then` is called.
    void close_after(std::chrono::milliseconds delay, std::function<void()> then = {});
    void cancel_deadline() { deadline_.reset(); }

    [[nodiscard]] bool is_open() const { return socket_.is_open(); }
    [[nodiscard]] bool is_secure() const { return tls_ != nullptr; }
    [[nodiscard]] bool is_congested() const { return in_flight_ > 0; }

    // Without TLS, these two let an idle connection wait for input without holding a buffer.

    template <class Handler>
    void when_readable(Handler&& handler) {
        socket_.async_wait(Socket::wait_read, std::forward<Handler>(handler));
    }
    std::size_t read_some(asio::mutable_buffer into, error_code& error) { return socket_.read_some(into, error); }

    // Asio's AsyncStream requirements.

    executor_type get_executor() { return socket_.get_executor(); }

    template <class Buffers, class Token>
    auto async_read_some(const Buffers& buffers, Token&& token) {
        const auto start = [this](auto handler, const Buffers& into) {
            tls_ ? tls_->stream.async_read_some(into, std::move(handler))
                 : socket_.async_read_some(into, std::move(handler));
        };
        return asio::async_initiate<Token, void(error_code, std::size_t)>(start, token, buffers);
    }

    template <class Buffers, class Token>
    auto async_write_some(const Buffers& buffers, Token&& token) {
        for (auto part = asio::buffer_sequence_begin(buffers); part != asio::buffer_sequence_end(buffers); ++part) {
            const asio::const_buffer bytes = *part;
            outbox_.append({static_cast<const char*>(bytes.data()), bytes.size()});
        }
        const error_code error = fits(0) ? error_code{} : asio::error::no_buffer_space;
        flush();
        return asio::post(get_executor(), asio::append(std::forward<Token>(token), error, asio::buffer_size(buffers)));
    }

private:
    struct Tls {
        std::shared_ptr<asio::ssl::context> context;
        asio::ssl::stream<Socket&> stream;
        bool closing = false;
    };

    bool fits(std::size_t more);
    void send_in_background(std::string bytes);
    void send_close_notify();

    bool finishing_ = false;
    std::size_t max_unsent_;
    std::size_t in_flight_ = 0;  ///< Bytes that a write under way has taken from the outbox.
    std::unique_ptr<Tls> tls_;
    Outbox outbox_;
    Socket socket_;
    std::weak_ptr<void> owner_;
    std::shared_ptr<Timer> deadline_;
};

}  // namespace marienbad::net
