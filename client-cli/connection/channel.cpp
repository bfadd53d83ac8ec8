#include "client-cli/connection/channel.hpp"

#include <deque>
#include <optional>
#include <utility>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <fmt/format.h>

#include "client-cli/connection/dial.hpp"
#include "client-cli/failure.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using boost::system::error_code;

constexpr std::chrono::seconds connect_timeout{5};
constexpr std::chrono::seconds silence_timeout{20};
constexpr std::size_t largest_message = std::size_t{1024} * 1024;

/// Redirects are reported and not followed, because following one would send the user's token to another server.
std::string explain_redirect(const ServerAddress& server, std::string location) {
    if (location.starts_with('/') && !location.starts_with("//")) {
        location.insert(0, (server.tls ? "https://" : "http://") + server.authority());
    }
    const std::string shown = protocol::printable(location, 200);
    const auto target = location.ends_with("/ws") ? parse_server(location) : std::nullopt;
    return fmt::format("{} redirects to {}, where nothing has been sent. {}", server.url(), shown,
                       target ? "If you trust that URL, use --server " + protocol::printable(target->url())
                              : "If that is the server's new URL, name it with --server.");
}

}  // namespace

/// TCP with or without TLS as one stream type, so that the WebSocket above it is compiled once.
struct MaybeTls {
    using executor_type = beast::tcp_stream::executor_type;

    beast::tcp_stream tcp;
    std::optional<asio::ssl::stream<beast::tcp_stream&>> tls;

    executor_type get_executor() { return tcp.get_executor(); }

    template <class Buffers, class Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        tls ? tls->async_read_some(buffers, std::forward<Handler>(handler))
            : tcp.async_read_some(buffers, std::forward<Handler>(handler));
    }

    template <class Buffers, class Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
        tls ? tls->async_write_some(buffers, std::forward<Handler>(handler))
            : tcp.async_write_some(buffers, std::forward<Handler>(handler));
    }

    template <class Handler>
    friend void async_teardown(beast::role_type /*role*/, MaybeTls& stream, Handler&& handler) {
        stream.tcp.close();
        asio::post(stream.get_executor(), beast::bind_front_handler(std::forward<Handler>(handler), error_code{}));
    }

    friend void beast_close_socket(MaybeTls& stream) { stream.tcp.close(); }
};

class Channel::Impl : public std::enable_shared_from_this<Impl> {
public:
    Impl(asio::io_context& io, ServerAddress server, const ConnectionOptions& options, Callbacks callbacks)
        : server_(std::move(server)),
          visitor_ip_(options.visitor_ip),
          callbacks_(std::move(callbacks)),
          stream_{beast::tcp_stream(io), {}},
          websocket_(stream_) {
        if (server_.tls) {
            set_up_tls(options.ca_file);
        }
    }

    /// Connects on a background thread, which may outlive both this object and the loop.
    void start(const Loop& loop) {
        loop.in_background([server = server_, self = weak_from_this()] {
            const Dialled dialled = dial(server);
            // Otherwise this thread frees its OpenSSL state as it ends, which races with the program's exit.
            OPENSSL_thread_stop();
            return [self, dialled] {
                if (const auto impl = self.lock(); impl && !impl->abandoned_) {
                    impl->take(dialled);
                } else if (dialled.descriptor >= 0) {
                    ::close(dialled.descriptor);
                }
            };
        });
    }

    void send(std::string message) {
        unsent_.push_back(std::move(message));
        if (unsent_.size() == 1) {
            write_next();
        }
    }

    void abandon() {
        abandoned_ = true;
        stream_.tcp.close();
    }

private:
    void set_up_tls(const std::string& ca_file) {
        auto& context = context_.emplace(asio::ssl::context::tls_client);
        error_code error;
        if (ca_file.empty()) {
            context.set_default_verify_paths(error);
        } else {
            context.load_verify_file(ca_file, error);
        }
        if (error) {
            throw Fatal("Cannot read the authority in " + ca_file + ". --ca-file takes a PEM file.");
        }
        auto& tls = stream_.tls.emplace(stream_.tcp, context);
        tls.set_verify_mode(asio::ssl::verify_peer);
        SSL* ssl = tls.native_handle();
        SSL_set_min_proto_version(ssl, TLS1_2_VERSION);
        if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), server_.host.c_str()) != 1) {
            SSL_set1_host(ssl, server_.host.c_str());
            SSL_set_tlsext_host_name(ssl, server_.host.c_str());
        }
    }

    asio::awaitable<void> run() {
        std::string why;
        try {
            co_await handshake();
            co_await read_messages();
        } catch (const boost::system::system_error& failure) {
            why = explain(failure.code());
        }
        stream_.tcp.close();
        if (!abandoned_) {
            callbacks_.on_close(why, websocket_.reason().code);
        }
    }

    void take(const Dialled& dialled) {
        if (dialled.descriptor < 0) {
            return callbacks_.on_close(
                visitor_ip_ ? "The game's server does not answer. Try again later." : dialled.failure, 0);
        }
        // The socket may really be IPv6. Asio uses the address family only to report endpoints, which are never asked
        // for.
        stream_.tcp.socket().assign(asio::ip::tcp::v4(), dialled.descriptor);
        asio::co_spawn(stream_.get_executor(), run(), [self = shared_from_this()](const std::exception_ptr& fault) {
            if (fault) {
                std::rethrow_exception(fault);
            }
        });
    }

    asio::awaitable<void> handshake() {
        stream_.tcp.expires_after(connect_timeout);
        if (stream_.tls) {
            co_await stream_.tls->async_handshake(asio::ssl::stream_base::client, asio::use_awaitable);
        }
        stream_.tcp.expires_never();
        websocket_.set_option(beast::websocket::stream_base::timeout{connect_timeout * 2, silence_timeout, true});
        websocket_.read_message_max(largest_message);
        if (visitor_ip_) {
            websocket_.set_option(beast::websocket::stream_base::decorator(
                [ip_address = *visitor_ip_](beast::websocket::request_type& request) {
                    request.set("X-Forwarded-For", ip_address);
                }));
        }
        const std::string host = server_.authority();
        const std::string target = server_.prefix + "/ws";
        co_await websocket_.async_handshake(response_, host, target, asio::use_awaitable);
        opened_ = true;
    }

    asio::awaitable<void> read_messages() {
        if (!abandoned_) {
            callbacks_.on_open();
        }
        for (beast::flat_buffer buffer; !abandoned_; buffer.clear()) {
            co_await websocket_.async_read(buffer, asio::use_awaitable);
            if (!abandoned_) {
                callbacks_.on_message({static_cast<const char*>(buffer.data().data()), buffer.size()});
            }
        }
    }

    void write_next() {
        websocket_.async_write(asio::buffer(unsent_.front()),
                               [self = shared_from_this()](error_code error, std::size_t /*size*/) {
                                   self->unsent_.pop_front();
                                   if (!error && !self->unsent_.empty()) {
                                       self->write_next();
                                   }
                               });
    }

    std::string explain(error_code error) {
        const std::string where = server_.authority();
        if (opened_) {
            const auto& reason = websocket_.reason().reason;
            return reason.empty() ? "The connection was lost." : protocol::printable({reason.data(), reason.size()});
        }
        if (const long verdict = stream_.tls ? SSL_get_verify_result(stream_.tls->native_handle()) : X509_V_OK;
            verdict != X509_V_OK) {
            return fmt::format("The certificate of {} cannot be trusted ({}). For a private authority, use --ca-file.",
                               where, X509_verify_cert_error_string(verdict));
        }
        if (error == beast::websocket::error::upgrade_declined && response_.result_int() / 100 == 3 &&
            response_.count(beast::http::field::location) > 0) {
            return explain_redirect(server_, std::string(response_[beast::http::field::location]));
        }
        if (error == beast::websocket::error::upgrade_declined) {
            const bool is_plain_text = response_[beast::http::field::content_type].starts_with("text/plain");
            return fmt::format("{} refused the connection with HTTP {}. {}", server_.url(), response_.result_int(),
                               is_plain_text ? protocol::printable(protocol::trimmed(response_.body()), 200)
                                             : "Is that a Marienbad server?");
        }
        return fmt::format(
            "{} does not answer as a Marienbad server ({}). Check the URL, and whether it is http or https.",
            server_.url(), error.message());
    }

    ServerAddress server_;
    std::optional<std::string> visitor_ip_;
    Callbacks callbacks_;
    std::optional<asio::ssl::context> context_;
    MaybeTls stream_;
    beast::websocket::stream<MaybeTls&, false> websocket_;
    beast::websocket::response_type response_;
    std::deque<std::string> unsent_;
    bool opened_ = false;
    bool abandoned_ = false;
};

Channel::Channel(Loop& loop, const ServerAddress& server, const ConnectionOptions& options, Callbacks callbacks)
    : impl_(std::make_shared<Impl>(loop.io(), server, options, std::move(callbacks))) {
    impl_->start(loop);
}

Channel::~Channel() {
    impl_->abandon();
}

void Channel::send(std::string message) {
    impl_->send(std::move(message));
}

}  // namespace marienbad::client
