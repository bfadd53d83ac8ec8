#include "server/net/buffered_stream.hpp"

#include <tuple>
#include <utility>

#include <boost/asio/write.hpp>

namespace marienbad::net {

BufferedStream::BufferedStream(Socket socket, std::shared_ptr<asio::ssl::context> tls, std::size_t max_unsent)
    : max_unsent_(max_unsent), socket_(std::move(socket)) {
    error_code ignored;  // If the socket is already broken, the first read reports it.
    socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
    socket_.non_blocking(true, ignored);
    if (tls) {
        asio::ssl::stream<Socket&> stream(socket_, *tls);
        tls_ = std::make_unique<Tls>(Tls{std::move(tls), std::move(stream)});
    }
}

Task<bool> BufferedStream::secure() {
    if (!tls_) {
        co_return true;
    }
    const auto [error] = co_await tls_->stream.async_handshake(asio::ssl::stream_base::server, use_task);
    co_return !error;
}

bool BufferedStream::fits(std::size_t more) {
    if (outbox_.size() + in_flight_ + more > max_unsent_) {
        close_now();
    }
    return is_open();
}

bool BufferedStream::queue(Outbox::Opcode opcode, std::string_view payload) {
    if (!fits(payload.size())) {
        return false;
    }
    outbox_.append_frame(opcode, payload);
    return true;
}

bool BufferedStream::queue(std::string_view bytes) {
    outbox_.append(bytes);
    return fits(0);
}

void BufferedStream::flush() {
    if (in_flight_ > 0 || !is_open()) {
        return;
    }
    std::string bytes = outbox_.take();
    error_code error;
    if (!tls_ && !bytes.empty()) {
        // The kernel nearly always takes all the bytes at once, which saves an asynchronous operation.
        bytes.erase(0, socket_.write_some(asio::buffer(bytes), error));
    }
    if (error && error != asio::error::would_block) {
        // Leave the socket open, so that requests which the peer sent before it left are still read and served.
        return;
    }
    if (!bytes.empty()) {
        send_in_background(std::move(bytes));
    } else if (finishing_ && tls_ && !std::exchange(tls_->closing, true)) {
        send_close_notify();
    } else if (finishing_) {
        socket_.shutdown(Socket::shutdown_send, error);
    }
}

void BufferedStream::send_close_notify() {
    // Pretend that the peer's close_notify has arrived, so that OpenSSL sends ours without waiting for an answer.
    SSL* ssl = tls_->stream.native_handle();
    SSL_set_shutdown(ssl, SSL_get_shutdown(ssl) | SSL_RECEIVED_SHUTDOWN);
    in_flight_ = 1;
    tls_->stream.async_shutdown([this, owner = owner_.lock()](error_code /*error*/) {
        in_flight_ = 0;
        flush();
    });
}

void BufferedStream::send_in_background(std::string bytes) {
    in_flight_ = bytes.size();
    auto kept = std::make_unique<const std::string>(std::move(bytes));
    const auto buffer = asio::buffer(*kept);
    auto sent = [this, owner = owner_.lock(), kept = std::move(kept)](error_code error, std::size_t /*size*/) {
        in_flight_ = 0;
        if (error) {
            close_now();
        } else {
            flush();
        }
    };
    if (tls_) {
        asio::async_write(tls_->stream, buffer, std::move(sent));
    } else {
        asio::async_write(socket_, buffer, std::move(sent));
    }
}

void BufferedStream::finish() {
    finishing_ = true;
    flush();
}

void BufferedStream::close_now() {
    error_code ignored;
    socket_.close(ignored);
    std::ignore = outbox_.take();
    cancel_deadline();
}

void BufferedStream::close_after(std::chrono::milliseconds delay, std::function<void()> then) {
    deadline_ = std::make_shared<Timer>(get_executor(), delay);
    // A timer that has already fired cannot be cancelled, so the handler checks that its timer is still in use.
    deadline_->async_wait([this, timer = std::weak_ptr(deadline_), then = std::move(then)](error_code /*error*/) {
        if (!timer.expired()) {
            close_now();
            if (then) {
                then();
            }
        }
    });
}

}  // namespace marienbad::net
