#include "tests/bench/load/line.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <utility>

#include <boost/asio/write.hpp>
#include <fmt/format.h>

namespace marienbad::load {
namespace {

namespace asio = boost::asio;

constexpr asio::use_awaitable_t<net::Executor> or_throw{};

}  // namespace

void Line::bind(const asio::ip::address_v4& source) {
    socket_.open(asio::ip::tcp::v4());
    socket_.bind({source, 0});
}

void Line::use_tls(asio::ssl::context& context) {
    tls_ = std::make_unique<asio::ssl::stream<net::Socket&>>(socket_, context);
}

Task<> Line::connect() {
    co_await socket_.async_connect(server_, or_throw);
    socket_.set_option(asio::ip::tcp::no_delay(true));
    socket_.set_option(asio::socket_base::linger(true, 0));  // Many runs in a row would otherwise run out of ports.
    if (tls_) {
        co_await tls_->async_handshake(asio::ssl::stream_base::client, or_throw);
    }
}

Task<std::size_t> Line::read_some() {
    return tls_ ? tls_->async_read_some(room_to_read(), or_throw) : socket_.async_read_some(room_to_read(), or_throw);
}

std::string Line::host_header() const {
    return fmt::format("Host: localhost:{}\r\n", server_.port());
}

asio::mutable_buffer Line::room_to_read() {
    std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
    end_ -= std::exchange(begin_, 0);
    buffer_.resize(std::max(buffer_.size(), end_ + 1024));
    return asio::buffer(buffer_) + end_;
}

Task<> Line::upgrade(std::string path) {
    co_await connect();
    send_raw("GET " + path + " HTTP/1.1\r\n" + host_header() +
             "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: "
             "bWFyaWVuYmFkLWxvYWQtMQ==\r\n\r\n");
    while (buffer_.find("\r\n\r\n") == std::string::npos) {
        end_ += co_await read_some();
    }
    if (!buffer_.starts_with("HTTP/1.1 101")) {
        throw std::runtime_error("the server refused a connection: " + buffer_.substr(0, buffer_.find('\r')) +
                                 ". Was it started with --no-rate-limits?");
    }
    begin_ = buffer_.find("\r\n\r\n") + 4;
}

Task<std::string> Line::post(std::string path, std::string json) {
    Line http(socket_.get_executor(), server_);
    co_await http.connect();
    http.send_raw(fmt::format(
        "POST {} HTTP/1.1\r\n{}Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{}",
        path, host_header(), json.size(), json));
    for (;;) {
        const auto [error, size] = co_await http.socket_.async_read_some(http.room_to_read(), net::use_task);
        if (error) {
            co_return http.buffer_.substr(0, http.end_);
        }
        http.end_ += size;
    }
}

Task<std::string_view> Line::receive() {
    for (;;) {
        const std::string_view unread(buffer_.data() + begin_, end_ - begin_);
        const auto byte = [&](std::size_t at) -> std::size_t {
            return at < unread.size() ? static_cast<unsigned char>(unread[at]) : 0;
        };
        const std::size_t header = byte(1) < 126 ? 2 : 4;
        const std::size_t size = header == 2 ? byte(1) : byte(2) * 256 + byte(3);
        if (byte(1) > 126 || (byte(0) & 0xFU) == 0x8) {
            throw std::runtime_error("the server closed a connection, or sent a frame that makes no sense");
        }
        if (unread.size() < header + size) {
            end_ += co_await read_some();
            continue;
        }
        begin_ += header + size;
        if ((byte(0) & 0xFU) != 0x9) {
            co_return unread.substr(header, size);
        }
        send_frame(0xA, unread.substr(header, size));
    }
}

Task<std::string> Line::receive_with(std::string wanted) {
    for (;;) {
        const std::string_view frame = co_await receive();
        if (frame.find(wanted) != std::string_view::npos) {
            co_return std::string(frame);
        }
        if (frame.starts_with(R"({"type":"error")")) {
            throw std::runtime_error("the server refused a request: " + std::string(frame));
        }
    }
}

void Line::send_frame(unsigned opcode, std::string_view payload) {
    // The mask is not zero, because some servers notice a zero mask and skip the work of unmasking.
    constexpr std::string_view mask = "MRBD";
    std::string frame(1, static_cast<char>(0x80U | opcode));
    if (payload.size() < 126) {
        frame += static_cast<char>(0x80U | payload.size());
    } else {
        frame += {'\xFE', static_cast<char>(payload.size() >> 8U), static_cast<char>(payload.size())};
    }
    frame += mask;
    for (std::size_t index = 0; index < payload.size(); ++index) {
        frame += static_cast<char>(payload[index] ^ mask[index % 4]);
    }
    send_raw(frame);
}

/// The write blocks in principle but never waits, because a connection has at most one small request in flight.
void Line::send_raw(std::string_view bytes) {
    tls_ ? asio::write(*tls_, asio::buffer(bytes)) : asio::write(socket_, asio::buffer(bytes));
}

std::string_view text_after(std::string_view json, std::string_view key, std::string_view delimiters) {
    const std::size_t at = json.find(key);
    if (at == std::string_view::npos) {
        throw std::runtime_error(fmt::format("expected {} in {}", key, json));
    }
    json.remove_prefix(at + key.size());
    return json.substr(0, json.find_first_of(delimiters));
}

int number_after(std::string_view json, std::string_view key) {
    const std::string_view digits = text_after(json, key, ",}");
    int number = -1;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
}

}  // namespace marienbad::load
