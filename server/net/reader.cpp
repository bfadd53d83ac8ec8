#include "server/net/reader.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <boost/asio/append.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

namespace marienbad::net {

/// What Beast uses in place of a socket. A read waits for `Reader::give`, and a write goes straight to the borrower.
struct MemoryStream {
    using executor_type = Executor;

    [[nodiscard]] executor_type get_executor() const { return executor; }

    template <class Buffers, class Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        space = boost::beast::buffers_front(buffers);
        // Not any_completion_handler, whose move assignment never returns in Boost 1.81.
        on_given = [kept = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))](
                       error_code error, std::size_t size) { (*kept)(error, size); };
        if (borrower != nullptr) {
            borrower->on_hungry();
        }
    }

    template <class Buffers>
    std::size_t write_some(const Buffers& buffers, error_code& error) {
        for (const asio::const_buffer bytes : boost::beast::buffers_range_ref(buffers)) {
            if (borrower != nullptr) {
                borrower->on_output({static_cast<const char*>(bytes.data()), bytes.size()});
            }
        }
        error = {};
        return asio::buffer_size(buffers);
    }

    template <class Buffers, class Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
        error_code error;
        const std::size_t size = write_some(buffers, error);
        asio::post(executor, asio::append(std::forward<Handler>(handler), error, size));
    }

    /// Does nothing, because the borrower closes the real socket.
    template <class Handler>
    friend void async_teardown(boost::beast::role_type /*role*/, MemoryStream& stream, Handler&& handler) {
        asio::post(stream.executor, asio::append(std::forward<Handler>(handler), error_code{}));
    }
    friend void beast_close_socket(MemoryStream& /*stream*/) {}

    // Beast's synchronous `accept` requires these declarations, but never calls them.
    template <class Buffers>
    std::size_t write_some(const Buffers& buffers);
    template <class Buffers>
    std::size_t read_some(const Buffers& buffers);
    template <class Buffers>
    std::size_t read_some(const Buffers& buffers, error_code& error);

    Executor executor;
    Reader::Borrower* borrower = nullptr;
    asio::mutable_buffer space{};
    std::function<void(error_code, std::size_t)> on_given{};
};

class Reader::Impl {
public:
    Impl(const Executor& executor, std::size_t max_message_bytes) : stream_{executor} {
        websocket_.read_message_max(max_message_bytes);
        websocket_.control_callback([this](boost::beast::websocket::frame_type /*kind*/, std::string_view payload) {
            count_frame(payload.size());
            stream_.borrower->on_control(payload);
        });
    }

private:
    friend Reader;
    static constexpr std::size_t usual_message_bytes = 512;

    void read() {
        const std::size_t most = std::max(usual_message_bytes, message_.size());
        websocket_.async_read_some(message_, most, [this](error_code error, std::size_t /*size*/) {
            if (error) {
                return stream_.borrower->on_end(error == boost::beast::websocket::error::message_too_big);
            }
            if (websocket_.is_message_done()) {
                count_frame(message_.size());
                stream_.borrower->on_message({static_cast<const char*>(message_.data().data()), message_.size()},
                                             websocket_.got_text());
                message_.clear();
            }
            read();
        });
    }

    /// Assumes one header for each message. A fragmented message has more, so its sender keeps the reader for good.
    void count_frame(std::size_t payload) { unaccounted_bytes_ -= payload + (payload < 126 ? 6 : 8); }

    MemoryStream stream_;
    /// `false` turns off permessage-deflate, whose state would carry over from one borrower to the next.
    boost::beast::websocket::stream<MemoryStream&, false> websocket_{stream_};
    boost::beast::flat_buffer message_;
    std::size_t unaccounted_bytes_ = 0;  ///< Bytes given to the reader, minus those of the frames it has finished.
};

Reader::Reader(const Executor& executor, std::size_t max_message_bytes)
    : impl_(std::make_unique<Impl>(executor, max_message_bytes)) {}

Reader::~Reader() = default;

void Reader::lend_to(Borrower* borrower) {
    impl_->stream_.borrower = borrower;
}

bool Reader::accept(const Request& request) {
    error_code error;
    impl_->websocket_.accept(request, error);
    return !error;
}

void Reader::start() {
    impl_->read();
}

asio::mutable_buffer Reader::space() const {
    return impl_->stream_.space;
}

void Reader::give(error_code error, std::size_t size) {
    impl_->unaccounted_bytes_ += size;
    std::exchange(impl_->stream_.on_given, nullptr)(error, size);
}

bool Reader::is_free() const {
    return impl_->unaccounted_bytes_ == 0;
}

std::unique_ptr<Reader> ReaderPool::lend(Reader::Borrower& borrower) {
    if (spare_.empty()) {
        // Beast reads only after a handshake, so a new reader accepts a made-up one. The response is discarded.
        namespace http = boost::beast::http;
        Request upgrade(http::verb::get, "/", 11);
        upgrade.set(http::field::host, "localhost");
        upgrade.set(http::field::connection, "Upgrade");
        upgrade.set(http::field::upgrade, "websocket");
        upgrade.set(http::field::sec_websocket_version, "13");
        upgrade.set(http::field::sec_websocket_key, "AAAAAAAAAAAAAAAAAAAAAA==");
        Reader& fresh = *spare_.emplace_back(std::make_unique<Reader>(executor_, max_message_bytes_));
        fresh.accept(upgrade);
        fresh.start();
    }
    std::unique_ptr<Reader> reader = std::move(spare_.back());
    spare_.pop_back();
    reader->lend_to(&borrower);
    return reader;
}

void ReaderPool::take_back(std::unique_ptr<Reader> reader) {
    constexpr std::size_t max_spare = 32;
    if (spare_.size() == max_spare) {
        spare_.pop_back();  // Drop an idle reader: the one being returned is still on the call stack.
    }
    reader->lend_to(nullptr);
    spare_.push_back(std::move(reader));
}

}  // namespace marienbad::net
