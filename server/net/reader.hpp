#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include <boost/asio/buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

#include "server/net/asio.hpp"

namespace marienbad::net {

using Request = boost::beast::http::request<boost::beast::http::empty_body>;

/// Turns bytes into messages, using a Beast WebSocket stream. That stream is several times the size of the rest of a
/// connection, and keeps no state between messages. So connections borrow a reader from a pool when input arrives, and
/// a few readers serve them all.
class Reader {
public:
    class Borrower {
    public:
        virtual ~Borrower() = default;
        virtual void on_message(std::string_view message, bool is_text) = 0;
        /// A ping, pong or close frame has arrived. The reader sends any answer itself, through `on_output`.
        virtual void on_control(std::string_view payload) = 0;
        /// Bytes that Beast wants to send: the handshake's response, a pong or a close frame.
        virtual void on_output(std::string_view bytes) = 0;
        /// The reader has consumed its input. Put more into `space`, and call `give`.
        virtual void on_hungry() = 0;
        /// The WebSocket has closed or failed. This reader must not go back to the pool.
        virtual void on_end(bool too_big) = 0;
    };

    Reader(const Executor& executor, std::size_t max_message_bytes);
    ~Reader();
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;

    void lend_to(Borrower* borrower);
    /// Answers a request to upgrade, and says whether it was accepted.
    bool accept(const Request& request);
    void start();

    [[nodiscard]] asio::mutable_buffer space() const;
    /// Reports that `size` bytes have been put into `space`, or that reading from the socket failed.
    void give(error_code error, std::size_t size);
    /// Whether the reader holds no partial message, and so can be lent to another connection.
    [[nodiscard]] bool is_free() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

class ReaderPool {
public:
    ReaderPool(Executor executor, std::size_t max_message_bytes)
        : executor_(std::move(executor)), max_message_bytes_(max_message_bytes) {}

    /// Returns a reader that is waiting for input.
    [[nodiscard]] std::unique_ptr<Reader> lend(Reader::Borrower& borrower);
    void take_back(std::unique_ptr<Reader> reader);

private:
    Executor executor_;
    std::size_t max_message_bytes_;
    std::vector<std::unique_ptr<Reader>> spare_;
};

}  // namespace marienbad::net
