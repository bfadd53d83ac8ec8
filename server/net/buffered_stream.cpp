#include "server/net/buffered_stream.hpp"

#include <array>
#include <cctype>
#include <utility>

#include <linux/sock_diag.h>

#include "server/net/handshakes.hpp"

namespace marienbad::net {
namespace {

/// A backlog up to this size is not counted, and the kernel is asked about its queue only after so many bytes. So the
/// limits on unsent output cost an ordinary connection one system call in about twenty messages.
constexpr std::size_t small_backlog = std::size_t{8} * 1024;

/// The memory that the kernel holds for a socket's unsent and unacknowledged bytes.
std::size_t send_queue_of(Socket& socket) {
    std::array<std::uint32_t, SK_MEMINFO_VARS> memory{};
    socklen_t size = sizeof memory;
    ::getsockopt(socket.native_handle(), SOL_SOCKET, SO_MEMINFO, memory.data(), &size);
    return memory[SK_MEMINFO_WMEM_QUEUED];
}

/// An HTTP request starts with its method in capitals, and a TLS record never starts with a letter.
bool starts_like_http(Socket& socket) {
    std::array<unsigned char, 1> first{};
    error_code error;
    return socket.receive(asio::buffer(first), Socket::message_peek, error) == 1 && std::isupper(first[0]) != 0;
}

}  // namespace

BufferedStream::BufferedStream(Socket socket, std::shared_ptr<asio::ssl::context> tls, ServerContext& context)
    : tls_(tls ? std::make_unique<TlsSession>(std::move(tls), socket.native_handle()) : nullptr),
      socket_(std::move(socket)),
      context_(context) {
    error_code ignored;  // If the socket is already broken, the first read reports it.
    socket_.non_blocking(true, ignored);
}

BufferedStream::~BufferedStream() {
    if (reported_) {
        context_.backlogs.forget(address_, *this);
    }
}

void BufferedStream::set_address(const std::string& ip) {
    if (std::exchange(reported_, false)) {
        context_.backlogs.forget(address_, *this);
    }
    address_ = std::hash<std::string>{}(ip);
    report_backlog();
}

Task<bool> BufferedStream::secure(std::string ip) {
    if (!tls_) {
        co_return true;
    }
    using enum TlsSession::Handshake;
    auto progress = needs_input;
    for (bool is_first = true; progress == needs_input || progress == needs_output; is_first = false) {
        co_await socket_.async_wait(progress == needs_input ? Socket::wait_read : Socket::wait_write, use_task);
        if (!is_open()) {
            co_return false;
        }
        if (is_first && starts_like_http(socket_)) {
            tls_.reset();
            co_return true;
        }
        in_handshake_ = true;
        progress = co_await context_.handshakes->step(*tls_, ip);
        in_handshake_ = false;
        if (tls_->is_disabled()) {
            close_now();
        }
    }
    if (progress == failed) {
        tls_->disable();
    }
    co_return !tls_->is_disabled();
}

std::size_t BufferedStream::read_some(asio::mutable_buffer into, error_code& error) {
    // OpenSSL remembers the descriptor's number, which another connection may get once this socket is closed.
    return tls_ && !tls_->is_disabled() ? tls_->read_some(into, error) : socket_.read_some(into, error);
}

bool BufferedStream::cut_off_if_full() {
    if (outbox_.size() > context_.options.max_outbox_bytes) {
        cut_off();
    }
    return is_open();
}

bool BufferedStream::queue(Outbox::Opcode opcode, std::string_view payload) {
    if (cut_off_if_full()) {
        outbox_.append_frame(opcode, payload);
        report_backlog();
    }
    return is_open();
}

bool BufferedStream::queue(std::string_view bytes) {
    if (cut_off_if_full()) {
        outbox_.append(bytes);
        report_backlog();
    }
    return is_open();
}

void BufferedStream::flush() {
    if (congested_ || !is_open()) {
        return;
    }
    error_code error;
    while (outbox_.size() > 0 && !error) {
        const std::size_t size =
            tls_ ? tls_->write_some(outbox_.bytes(), error) : socket_.write_some(asio::buffer(outbox_.bytes()), error);
        outbox_.remove(size);
        unmeasured_ += size;
    }
    if (error == asio::error::would_block) {
        congested_ = true;
        socket_.async_wait(Socket::wait_write, [this, owner = owner_.lock()](error_code /*error*/) {
            congested_ = false;
            flush();
        });
    } else if (error) {
        // The socket stays open, so that requests which the peer sent before it left are still read and served.
        outbox_.remove(outbox_.size());
    } else if (finishing_) {
        if (tls_ && !tls_->is_disabled()) {
            tls_->send_close_notify();
        }
        socket_.shutdown(Socket::shutdown_send, error);
    }
    refresh_backlog();
}

Task<> BufferedStream::drain() {
    while (congested_ && is_open()) {
        co_await socket_.async_wait(Socket::wait_write, use_task);
    }
}

void BufferedStream::finish() {
    finishing_ = true;
    flush();
}

void BufferedStream::refresh_backlog() {
    if (reported_ || outbox_.size() + in_kernel_ + unmeasured_ > small_backlog) {
        measure_backlog();
        report_backlog();
    }
}

std::size_t BufferedStream::measure_backlog() {
    in_kernel_ = is_open() ? send_queue_of(socket_) : 0;
    unmeasured_ = 0;
    return outbox_.size() + in_kernel_;
}

void BufferedStream::report_backlog() {
    const std::size_t backlog = outbox_.size() + in_kernel_;
    if (std::exchange(reported_, backlog > small_backlog) || reported_) {
        context_.backlogs.set(address_, *this, reported_ ? backlog : 0);
    }
}

void BufferedStream::cut_off() {
    context_.handler.on_rejected("slow_reader");
    close_now();
}

void BufferedStream::close_now() {
    cancel_deadline();
    if (tls_) {
        tls_->disable();
    }
    if (in_handshake_) {
        return;  // `secure` closes the socket once the other thread has let go of it.
    }
    error_code ignored;
    if (outbox_.size() + in_kernel_ + unmeasured_ > small_backlog && measure_backlog() > small_backlog) {
        // After an ordinary close the kernel would keep its queue for minutes, and no limit would count that.
        socket_.set_option(Socket::linger(true, 0), ignored);
    }
    socket_.close(ignored);
    outbox_.remove(outbox_.size());
    in_kernel_ = unmeasured_ = 0;
    if (std::exchange(reported_, false)) {
        context_.backlogs.forget(address_, *this);
    }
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
