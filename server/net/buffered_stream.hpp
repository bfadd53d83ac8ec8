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
/// Whatever is written, by Beast or by the server, is appended whole to the outbox and completes at once. So there
/// is one writer for each socket, messages never wait for each other, and all that has gathered for a connection
/// by the next flush leaves in one system call. It also means that Beast is compiled once, for both plain and TLS.
class BufferedStream {
public:
    using executor_type = Executor;

    BufferedStream(Socket socket, std::shared_ptr<asio::ssl::context> tls, std::size_t max_unsent);

    /// Names what the stream is a part of, which a write under way then keeps alive.
    void set_owner(std::weak_ptr<void> owner) { owner_ = std::move(owner); }
    /// Does the TLS handshake, if there is one to do.
    Task<bool> secure();

    /// Queues a frame. If that would pass the cap the peer is not reading: the stream is cut, and this returns false.
    bool queue(Outbox::Opcode opcode, std::string_view payload);
    bool queue(std::string_view bytes);
    /// Starts sending what is queued.
    void flush();
    /// Sends what is queued, and then the end of the stream.
    void finish();
    /// Closes the socket now. Every operation under way ends with an error.
    void close_now();
    /// Replaces any earlier deadline.
    void close_after(std::chrono::milliseconds delay, std::function<void()> then = {});
    void cancel_deadline() { deadline_.reset(); }

    [[nodiscard]] bool is_open() const { return socket_.is_open(); }
    [[nodiscard]] bool is_secure() const { return tls_ != nullptr; }
    [[nodiscard]] bool is_congested() const { return in_flight_ > 0; }

    // Without TLS, reading needs no buffer until there is something to put in it.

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
