#include "server/net/connection.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <tuple>
#include <utility>

#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <fmt/chrono.h>

namespace marienbad::net {
namespace {

namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;

constexpr std::chrono::milliseconds close_timeout{1000};
/// Tells the answer to a probe from that to a heartbeat.
constexpr std::string_view probe_payload = "?";
constexpr int max_requests_per_connection = 100;
/// A read buffer that has grown past this is given back after each message.
constexpr std::size_t idle_buffer_bytes = 512;

constexpr const char* too_many_connections = "Too many connections from your address. Close some, and try again.";

bool takes_gzip(std::string_view accepted) {
    const http::ext_list codings(accepted);
    return std::any_of(codings.begin(), codings.end(), [](const auto& coding) {
        const auto refuses = [](const auto& weight) {
            return weight.second.find_first_not_of("0.") == std::string_view::npos;
        };
        return boost::beast::iequals(coding.first, "gzip") &&
               std::none_of(coding.second.begin(), coding.second.end(), refuses);
    });
}

HttpResponse plain(unsigned status, std::string sentence) {
    return {status, "text/plain; charset=utf-8", std::move(sentence) + '\n'};
}

}  // namespace

Connection::Connection(ConnectionId id, Address peer, Socket socket, std::shared_ptr<asio::ssl::context> tls,
                       Shared& shared)
    : stream_(std::move(socket), std::move(tls), shared.options.max_outbox_bytes),
      id_(id),
      shared_(shared),
      peer_(std::move(peer)),
      deadline_(stream_.get_executor()),
      wake_(stream_.get_executor(), Timer::time_point::max()) {
    if (!shared_.gate.proxies().contains(peer_)) {
        pass_.emplace(shared_.gate, limit_key(peer_));
    }
}

Task<> Connection::run() {
    stream_.belong_to(weak_from_this());
    cut_after(shared_.options.handshake_timeout, "slow_handshake");
    const bool secured = co_await stream_.secure();
    if (secured) {
        const bool upgraded = co_await serve_http();
        if (upgraded) {
            co_await read_messages();
            shared_.handler.on_close(id_);
        }
        co_await linger();
    }
    stream_.cut();
    deadline_.cancel();
    pass_.reset();
}

Task<bool> Connection::serve_http() {
    for (int served = 1; !closing_; ++served) {
        const auto request = co_await read_request();
        if (!request) {
            break;
        }
        Client client = identify(*request);
        const bool head_only = request->method() == http::verb::head;
        const bool over_limit = !shared_.gate.has_room_for(client.address, pass_ ? 1 : 0);
        if (over_limit) {
            shared_.handler.on_rejected("address_limit");
        }
        if (auto refusal = refuse(*request, over_limit)) {
            co_await respond(std::move(*refusal), head_only, false);
            break;
        }
        if (websocket::is_upgrade(*request)) {
            co_return co_await upgrade(*request, std::move(client));
        }
        const bool keep_alive = request->keep_alive() && !over_limit && served < max_requests_per_connection;
        HttpResponse response = co_await ask_handler(*request, std::move(client), over_limit);
        co_await respond(std::move(response), head_only, keep_alive);
        if (!keep_alive) {
            break;
        }
        cut_after(shared_.options.handshake_timeout, {});
    }
    co_return false;
}

Task<std::optional<Connection::Request>> Connection::read_request() {
    http::request_parser<http::empty_body> parser;
    parser.header_limit(shared_.options.max_header_bytes);
    const auto [error, size] = co_await http::async_read_header(stream_, buffer_, parser, use_task);
    const bool malformed = error.category() == make_error_code(http::error::bad_method).category() &&
                           error != http::error::end_of_stream && error != http::error::partial_message;
    if (error == http::error::header_limit) {
        shared_.handler.on_rejected("large_header");
        co_await respond(plain(431, "The request's header is too large."), false, false);
    } else if (malformed) {
        shared_.handler.on_rejected("bad_http");
        co_await respond(plain(400, "That is not an HTTP request that this server understands."), false, false);
    }
    if (error) {
        co_return std::nullopt;
    }
    const bool has_body = !parser.is_done();
    Request request = parser.release();
    if (has_body) {
        request.keep_alive(false);  // No route takes a body, so it is left unread.
    }
    co_return request;
}

Client Connection::identify(const Request& request) const {
    std::string forwarded_for;
    for (auto [field, end] = request.equal_range("X-Forwarded-For"); field != end; ++field) {
        forwarded_for.append(forwarded_for.empty() ? "" : ",").append(field->value());
    }
    constexpr std::array signs{"X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto",
                               "X-Real-IP",       "Forwarded",        "Via"};
    return {.address = limit_key(shared_.gate.proxies().client_behind(peer_, forwarded_for)),
            .loopback = peer_.is_loopback(),
            .proxied = std::ranges::any_of(signs, [&](const char* name) { return request.count(name) > 0; })};
}

std::optional<HttpResponse> Connection::refuse(const Request& request, bool over_limit) {
    const auto refusal = [&](std::string_view cause, unsigned status, const char* sentence) {
        shared_.handler.on_rejected(cause);
        return plain(status, sentence);
    };
    if (request.count(http::field::host) > 1 || (request.count(http::field::host) == 0 && request.version() > 10)) {
        return refusal("bad_http", 400, "An HTTP/1.1 request must have one Host header.");
    }
    if (!websocket::is_upgrade(request)) {
        return std::nullopt;
    }
    if (over_limit) {
        return plain(429, too_many_connections);
    }
    if (!shared_.handler.is_socket_path(request.target())) {
        return plain(404, "There is no WebSocket here. It is at /ws.");
    }
    if (shared_.crowded) {
        return refusal("server_full", 503, "This server is full. Try again later.");
    }
    if (request.count(http::field::origin) > 0 &&
        !shared_.gate.allows_origin(request[http::field::origin], request[http::field::host],
                                    request["X-Forwarded-Host"])) {
        return refusal("foreign_origin", 403,
                       "Pages from that origin may not connect. The operator can allow it with --allow-origin.");
    }
    return std::nullopt;
}

Task<HttpResponse> Connection::ask_handler(const Request& request, Client client, bool over_limit) {
    const HttpRequest asked{std::string(request.method_string()),
                            std::string(request.target()),
                            std::string(request[http::field::host]),
                            std::string(request[http::field::if_none_match]),
                            takes_gzip(request[http::field::accept_encoding]),
                            std::move(client),
                            over_limit ? too_many_connections : ""};
    const auto response = std::make_shared<std::optional<HttpResponse>>();
    shared_.handler.on_request(asked, [response, self = shared_from_this()](HttpResponse given) {
        *response = std::move(given);
        self->wake_.cancel();
    });
    if (!*response) {
        co_await wake_.async_wait(use_task);
    }
    co_return std::move(*response).value_or(plain(503, "The server cannot answer right now. Try again."));
}

Task<> Connection::respond(HttpResponse response, bool head_only, bool keep_alive) {
    http::response<http::string_body> message;
    message.result(response.status);
    if (!response.content_type.empty()) {
        message.set(http::field::content_type, response.content_type);
    }
    for (const auto& [name, value] : response.headers) {
        message.set(name, value);
    }
    message.set(http::field::date, fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr))));
    message.set("X-Content-Type-Options", "nosniff");
    message.keep_alive(keep_alive);
    if (message.result() != http::status::not_modified) {
        message.content_length(response.body.size());
        message.body() = head_only ? std::string{} : std::move(response.body);
    }
    co_await http::async_write(stream_, message, use_task);
}

Task<bool> Connection::upgrade(const Request& request, Client client) {
    if (!pass_) {
        pass_.emplace(shared_.gate, client.address);
    }
    auto stream = std::make_unique<WebSocket>(stream_);
    stream->read_message_max(shared_.options.max_message_bytes);
    stream->control_callback([this](websocket::frame_type /*kind*/, std::string_view payload) {
        silent_beats_ = 0;
        if (payload == probe_payload && std::exchange(probed_, false)) {
            shared_.handler.on_pong(id_);
        }
    });
    const auto [error] = co_await stream->async_accept(request, use_task);
    if (error || closing_) {
        co_return false;
    }
    websocket_ = std::move(stream);
    buffer_ = {};
    deadline_.expires_at(Timer::time_point::max());
    shared_.handler.on_open(id_, client);
    co_return true;
}

Task<> Connection::read_messages() {
    for (;;) {
        // Asking for a little at a time keeps the buffer of an ordinary connection small.
        const auto [error, size] =
            co_await websocket_->async_read_some(buffer_, std::max(idle_buffer_bytes / 2, buffer_.size()), use_task);
        if (error) {
            if (error == websocket::error::message_too_big) {
                shared_.handler.on_rejected("large_message");
            }
            co_return;
        }
        silent_beats_ = 0;
        if (!websocket_->is_message_done()) {
            continue;
        }
        if (!closing_) {
            shared_.handler.on_message(id_, {static_cast<const char*>(buffer_.data().data()), buffer_.size()},
                                       websocket_->got_text());
        }
        buffer_.clear();
        if (buffer_.capacity() > idle_buffer_bytes) {
            buffer_.shrink_to_fit();
        }
        if (held_ && !closing_ && stream_.is_open()) {
            co_await wake_.async_wait(use_task);
        }
    }
}

/// Closing a socket that has unread input resets it, and the peer may then lose our last words. So the input is
/// read and dropped until the peer closes too.
Task<> Connection::linger() {
    closing_ = true;
    stream_.finish();
    cut_after(close_timeout, {});
    buffer_.clear();
    for (error_code error; !error;) {
        std::tie(error, std::ignore) = co_await stream_.async_read_some(buffer_.prepare(4096), use_task);
    }
}

bool Connection::send(std::string_view message) {
    if (closing_ || !stream_.takes_frames()) {
        return false;
    }
    if (!stream_.queue(Outbox::Opcode::text, message)) {
        shared_.handler.on_rejected("slow_reader");
        wake_.cancel();
        return false;
    }
    return !std::exchange(flush_promised_, true);
}

void Connection::flush() {
    flush_promised_ = false;
    stream_.flush();
}

void Connection::close(std::uint16_t code, std::string_view reason) {
    if (std::exchange(closing_, true)) {
        return;
    }
    wake_.cancel();
    if (!websocket_) {
        return stream_.cut();
    }
    cut_after(close_timeout, {});
    websocket_->async_close({static_cast<websocket::close_code>(code), reason},
                            [self = shared_from_this()](error_code /*error*/) {});
}

void Connection::hold(bool held) {
    held_ = held;
    if (!held) {
        wake_.cancel();
    }
}

void Connection::heartbeat(bool with_ping) {
    if (!websocket_ || closing_ || !stream_.is_open()) {
        return;
    }
    // A held connection is not being read, so its silence says nothing.
    silent_beats_ = held_ ? 0 : silent_beats_ + 1;
    if (silent_beats_ > 2 * beats_per_ping) {
        shared_.handler.on_rejected("dead_peer");
        return stream_.cut();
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
    if (!closing_ && stream_.takes_frames() && stream_.queue(Outbox::Opcode::ping, payload)) {
        stream_.flush();
    }
}

void Connection::cut_after(std::chrono::milliseconds delay, std::string_view cause) {
    deadline_.expires_after(delay);
    deadline_.async_wait([self = shared_from_this(), cause](error_code error) {
        // A timer that had already fired cannot be cancelled, so its expiry is checked as well.
        if (error || self->deadline_.expiry() > Timer::clock_type::now()) {
            return;
        }
        if (!cause.empty()) {
            self->shared_.handler.on_rejected(cause);
        }
        self->stream_.cut();
        self->wake_.cancel();
    });
}

}  // namespace marienbad::net
