#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <boost/asio/ssl/stream.hpp>

#include "server/net/asio.hpp"

namespace marienbad::load {

using net::Task;
using Endpoint = boost::asio::ip::tcp::endpoint;

/// A minimal WebSocket client. It is cheap enough for one core to keep a server busy, and it can also talk to
/// bench-floor, which has no handshake. Failures throw exceptions.
class Line {
public:
    Line(const net::Executor& executor, Endpoint server) : socket_(executor), server_(std::move(server)) {}

    /// Sets the connection's source to another of this machine's IP addresses.
    void bind(const boost::asio::ip::address_v4& source);
    /// Makes the connection use TLS. The server is on this machine, so its certificate is not checked.
    void use_tls(boost::asio::ssl::context& context);
    Task<> connect();
    Task<> upgrade(std::string path);
    /// One HTTP request on a connection of its own. Returns the whole response.
    Task<std::string> post(std::string path, std::string json);

    /// The next data frame, valid until the next call. Pings are answered on the way.
    Task<std::string_view> receive();
    /// The next frame that contains `wanted`.
    Task<std::string> receive_with(std::string wanted);
    void send_text(std::string_view payload) { send_frame(0x1, payload); }
    void send_binary(std::string_view payload) { send_frame(0x2, payload); }
    void send_raw(std::string_view bytes);

private:
    void send_frame(unsigned opcode, std::string_view payload);
    Task<std::size_t> read_some();
    [[nodiscard]] std::string host_header() const;
    [[nodiscard]] boost::asio::mutable_buffer room_to_read();

    net::Socket socket_;
    std::unique_ptr<boost::asio::ssl::stream<net::Socket&>> tls_;
    Endpoint server_;
    std::string buffer_;
    std::size_t begin_ = 0;  ///< Unconsumed input lies between `begin_` and `end_`.
    std::size_t end_ = 0;
};

/// The text after `key`, up to the next of `delimiters`. Throws if `key` is not there.
[[nodiscard]] std::string_view text_after(std::string_view json, std::string_view key,
                                          std::string_view delimiters = "\"");
[[nodiscard]] int number_after(std::string_view json, std::string_view key);

}  // namespace marienbad::load
