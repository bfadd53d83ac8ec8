#pragma once

#include <functional>
#include <memory>
#include <string>

#include <boost/asio/append.hpp>
#include <boost/asio/compose.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/buffers_prefix.hpp>

#include "server/net/outbox.hpp"
#include "server/net/server_context.hpp"
#include "server/net/tls.hpp"

namespace marienbad::net {

/// A socket, TLS if it is on, and an outbox in front of both.
///
/// Every write, by Beast or by the server, is appended to the outbox and completes at once. So a socket has only one
/// writer, no message waits for an earlier write, and everything queued before a flush leaves in one system call.
/// Hiding TLS in here also means that Beast's templates are compiled once rather than twice.
class BufferedStream : Backlogs::Sender {
public:
    using executor_type = Executor;

    BufferedStream(Socket socket, std::shared_ptr<asio::ssl::context> tls, ServerContext& context);
    ~BufferedStream() override;
    BufferedStream(const BufferedStream&) = delete;
    BufferedStream& operator=(const BufferedStream&) = delete;

    /// Sets the object that contains this stream. A write in progress keeps that object alive.
    void set_owner(std::weak_ptr<void> owner) { owner_ = std::move(owner); }
    /// Sets the IP address whose limit this stream's unsent output counts against.
    void set_address(const std::string& ip);

    /// Does the TLS handshake if TLS is on, and returns false if that fails. See Handshakes::step for `ip`.
    /// If the peer sends plain HTTP instead, the stream goes on without TLS, so that the peer can be redirected.
    Task<bool> secure(std::string ip);

    /// Queues a frame. If too much waits already, the peer is not reading, so this closes the socket and fails.
    bool queue(Outbox::Opcode opcode, std::string_view payload);
    bool queue(std::string_view bytes);
    /// Starts sending what is queued.
    void flush();
    /// Waits until the outbox is empty or the socket is closed.
    Task<> drain();
    /// Sends what is queued, and then shuts down the sending side.
    void finish();
    /// Measures how much has yet to reach the peer, unless that is known to be little, and reports it to `Backlogs`.
    void refresh_backlog();
    /// Whether the backlog was more than a few kilobytes when it was last reported.
    [[nodiscard]] bool is_behind() const { return reported_; }
    /// Closes the socket now. Every operation under way ends with an error.
    void close_now();
    /// Sets a deadline, replacing any earlier one. At the deadline the socket is closed and `then` is called.
    void close_after(std::chrono::milliseconds delay, std::function<void()> then = {});
    void cancel_deadline() { deadline_.reset(); }

    [[nodiscard]] bool is_open() const { return socket_.is_open(); }
    [[nodiscard]] bool is_secure() const { return tls_ != nullptr; }
    [[nodiscard]] bool is_congested() const { return congested_; }

    // These two let an idle connection wait for input without holding a buffer.

    template <class Handler>
    void when_readable(Handler&& handler) {
        if (tls_ && tls_->has_input()) {
            asio::post(get_executor(), asio::append(std::forward<Handler>(handler), error_code{}));
        } else {
            socket_.async_wait(Socket::wait_read, std::forward<Handler>(handler));
        }
    }
    std::size_t read_some(asio::mutable_buffer into, error_code& error);

    // Asio's AsyncStream requirements.

    executor_type get_executor() { return socket_.get_executor(); }

    template <class Buffers, class Token>
    auto async_read_some(const Buffers& buffers, Token&& token) {
        auto step = [this, into = boost::beast::buffers_front(buffers), has_waited = false](
                        auto& self, error_code error = asio::error::would_block) mutable {
            const std::size_t size = std::exchange(has_waited, true) ? read_some(into, error) : 0;
            error == asio::error::would_block ? when_readable(std::move(self)) : self.complete(error, size);
        };
        return asio::async_compose<Token, void(error_code, std::size_t)>(std::move(step), token, socket_);
    }

    template <class Buffers, class Token>
    auto async_write_some(const Buffers& buffers, Token&& token) {
        for (auto part = asio::buffer_sequence_begin(buffers); part != asio::buffer_sequence_end(buffers); ++part) {
            const asio::const_buffer bytes = *part;
            queue({static_cast<const char*>(bytes.data()), bytes.size()});
        }
        flush();
        const error_code error = is_open() ? error_code{} : asio::error::no_buffer_space;
        return asio::post(get_executor(), asio::append(std::forward<Token>(token), error, asio::buffer_size(buffers)));
    }

private:
    /// Returns whether the socket is still open.
    bool cut_off_if_full();
    void report_backlog();
    std::size_t measure_backlog() override;
    void cut_off() override;

    bool congested_ = false;  ///< The kernel takes no more for now, and a flush is waiting for it.
    bool finishing_ = false;
    bool reported_ = false;       ///< `Backlogs` may have an entry for this stream.
    bool in_handshake_ = false;   ///< The thread for handshakes is using the socket.
    std::size_t in_kernel_ = 0;   ///< The size of the kernel's queue when it was last measured.
    std::size_t unmeasured_ = 0;  ///< Bytes written since then.
    std::unique_ptr<TlsSession> tls_;
    Outbox outbox_;
    Socket socket_;
    ServerContext& context_;
    Backlogs::AddressKey address_ = 0;
    std::weak_ptr<void> owner_;
    std::shared_ptr<Timer> deadline_;
};

}  // namespace marienbad::net
