#include "server/net/connection.hpp"

#include <array>
#include <tuple>
#include <utility>

#include <boost/asio/co_spawn.hpp>

#include "server/net/http_session.hpp"

namespace marienbad::net {
namespace {

constexpr std::chrono::milliseconds close_timeout{1000};
constexpr std::chrono::milliseconds close_timeout_if_behind{10'000};
constexpr std::chrono::milliseconds close_poll{100};
/// Distinguishes the pong that answers a probe from the pong that answers a heartbeat.
constexpr std::string_view probe_payload = "?";
/// Overhead beyond this between two heartbeats is charged to the IP address, to slow a flood of pings or tiny writes.
constexpr int free_overhead = 32;
constexpr char close_frame = '\x88';

}  // namespace

Connection::Connection(ConnectionId id, Socket socket, std::shared_ptr<asio::ssl::context> tls, ServerContext& context)
    : stream_(std::move(socket), std::move(tls), context), id_(id), context_(context) {}

void Connection::start(const Address& peer) {
    stream_.set_owner(weak_from_this());
    if (!context_.gate.proxies().contains(peer)) {
        slot_.emplace(context_.gate, limit_key(peer));
    }
    spawn(open(peer));
}

void Connection::spawn(Task<> task) {
    asio::co_spawn(stream_.get_executor(), std::move(task),
                   [self = shared_from_this()](const std::exception_ptr& fault) { rethrow(fault); });
}

Task<> Connection::open(Address peer) {
    HttpSession session(stream_, std::move(peer), slot_, context_);
    if (const auto upgrade = co_await session.serve(); upgrade && stream_.is_open()) {
        reader_ = std::make_unique<Reader>(stream_.get_executor(), context_.options.max_message_bytes);
        reader_->lend_to(this);
        upgraded_ = reader_->accept(upgrade->request);
        stream_.flush();
        if (upgraded_) {
            stream_.cancel_deadline();
            context_.handler.on_open(id_, upgrade->client);
            co_return reader_->start();
        }
    }
    co_await linger();
}

/// Closing a socket that has unread input resets the connection, and the peer may then lose the last bytes sent to it.
/// So this reads and discards input until the peer closes too.
Task<> Connection::linger() {
    closing_ = true;
    stream_.finish();
    limit_closing_time();
    std::array<char, 1024> dropped{};
    for (error_code error; !error;) {
        std::tie(error, std::ignore) = co_await stream_.async_read_some(asio::buffer(dropped), use_task);
    }
    // A peer may have shut down only its sending side, and still be reading.
    for (Timer pause(stream_.get_executor()); stream_.is_behind(); stream_.refresh_backlog()) {
        pause.expires_after(close_poll);
        co_await pause.async_wait(use_task);
    }
    stream_.close_now();
    slot_.reset();
    context_.forget(id_);
}

void Connection::on_hungry() {
    if (reader_->is_free()) {
        context_.readers.take_back(std::move(reader_));
    }
    std::chrono::steady_clock::duration wait{};
    for (; overhead_ > free_overhead; --overhead_) {
        wait = context_.handler.charge(slot_.value().ip(), ConnectionCost::overhead);
    }
    if (wait.count() <= 0 || closing_) {
        return await_input();
    }
    const auto timer = std::make_shared<Timer>(stream_.get_executor(), wait);
    timer->async_wait([self = shared_from_this(), timer](error_code /*error*/) { self->await_input(); });
}

/// The server keeps a connection until its reader has ended, so these handlers can safely capture a plain `this`.
void Connection::await_input() {
    read_paused_ = held_ && !closing_ && stream_.is_open();
    if (!read_paused_) {
        stream_.when_readable([this](error_code /*error*/) { read(); });
    }
}

void Connection::read() {
    if (!reader_) {
        reader_ = context_.readers.lend(*this);
    }
    error_code error;
    const std::size_t size = stream_.read_some(reader_->space(), error);
    ++overhead_;
    if (error == asio::error::would_block) {
        on_hungry();
    } else {
        reader_->give(error, size);
    }
}

void Connection::on_message(std::string_view message, bool is_text) {
    silent_heartbeats_ = 0;
    overhead_ -= overhead_ > 0 ? 1 : 0;
    if (!closing_) {
        context_.handler.on_message(id_, message, is_text);
    }
}

void Connection::on_control(std::string_view payload) {
    silent_heartbeats_ = 0;
    ++overhead_;
    if (payload == probe_payload && std::exchange(probed_, false)) {
        context_.handler.on_pong(id_);
    }
}

void Connection::on_output(std::string_view bytes) {
    if (closing_) {
        return;  // Our close frame is sent. Beast does not know that, and would answer the peer's with another.
    }
    stream_.queue(bytes);
    if (upgraded_) {
        stream_.flush();
        closing_ = bytes.starts_with(close_frame);
    }
}

void Connection::on_end(bool too_big) {
    if (too_big) {
        context_.handler.on_rejected("large_message");
    }
    closing_ = true;
    context_.handler.on_close(id_);
    spawn(linger());
}

bool Connection::send(std::string_view message) {
    if (closing_ || !stream_.is_open()) {
        return false;
    }
    if (!stream_.queue(Outbox::Opcode::text, message)) {
        hold(false);
        return false;
    }
    return !std::exchange(flush_scheduled_, true);
}

void Connection::flush() {
    flush_scheduled_ = false;
    stream_.flush();
}

void Connection::close(std::uint16_t code, std::string_view reason) {
    if (std::exchange(closing_, true)) {
        if (context_.is_stopping) {
            limit_closing_time();
        }
        return;
    }
    if (!upgraded_) {
        return stream_.close_now();
    }
    stream_.queue(Outbox::Opcode::close,
                  std::string{static_cast<char>(code >> 8U), static_cast<char>(code)}.append(reason));
    stream_.flush();
    limit_closing_time();
    hold(false);
}

void Connection::limit_closing_time() {
    stream_.refresh_backlog();
    const bool can_wait = stream_.is_behind() && !context_.is_stopping;
    stream_.close_after(can_wait ? close_timeout_if_behind : close_timeout);
}

void Connection::hold(bool held) {
    held_ = held;
    if (read_paused_) {
        await_input();
    }
}

void Connection::heartbeat(bool with_ping) {
    if (!upgraded_ || closing_) {
        return;
    }
    if (!stream_.is_open()) {
        return hold(false);
    }
    overhead_ = 0;
    stream_.refresh_backlog();  // Takes a backlog that has gone meanwhile out of the server's count.
    // A held connection is not being read, so its silence does not show that the peer is dead.
    silent_heartbeats_ = held_ ? 0 : silent_heartbeats_ + 1;
    if (silent_heartbeats_ > 2 * heartbeats_per_ping) {
        context_.handler.on_rejected("dead_peer");
        return stream_.close_now();
    }
    if (with_ping) {
        ping({});
    }
}

void Connection::probe() {
    probed_ = true;
    ping(probe_payload);
}

void Connection::ping(std::string_view payload) {
    if (!closing_ && stream_.is_open() && stream_.queue(Outbox::Opcode::ping, payload)) {
        stream_.flush();
    }
}

}  // namespace marienbad::net
