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

/// Beast's WebSocket, as something that is given bytes and gives messages. It is several times the size of all else
/// that a connection holds, and between two messages it remembers nothing. So connections borrow one when they have
/// something to read, and a few serve them all.
class Reader {
public:
    class Borrower {
    public:
        virtual ~Borrower() = default;
        virtual void on_message(std::string_view message, bool is_text) = 0;
        /// A ping, a pong or a close. The reader answers it.
        virtual void on_control(std::string_view payload) = 0;
        /// Beast's own words: the handshake, a pong or a close.
        virtual void on_output(std::string_view bytes) = 0;
        /// The reader has used all that it was given, and has `space` for more.
        virtual void on_hungry() = 0;
        /// Nothing more can be read, and this reader is of no more use.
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
    /// So many bytes have been put into `space`, or could not be.
    void give(error_code error, std::size_t size);
    /// Whether it holds no part of anyone's message, and so could go to another connection.
    [[nodiscard]] bool is_free() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

class ReaderPool {
public:
    ReaderPool(Executor executor, std::size_t max_message_bytes)
        : executor_(std::move(executor)), max_message_bytes_(max_message_bytes) {}

    /// One that is hungry.
    [[nodiscard]] std::unique_ptr<Reader> lend(Reader::Borrower& borrower);
    void take_back(std::unique_ptr<Reader> reader);

private:
    Executor executor_;
    std::size_t max_message_bytes_;
    std::vector<std::unique_ptr<Reader>> spare_;
};

}  // namespace marienbad::net
