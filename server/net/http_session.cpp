#include "server/net/http_session.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <ctime>
#include <utility>

#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <fmt/chrono.h>

namespace marienbad::net {
namespace {

namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;

constexpr int max_requests_per_connection = 100;
constexpr std::chrono::seconds handler_timeout{8};
/// A client has this long to read each `download_part` of a response, which allows for a very slow phone.
constexpr std::chrono::seconds download_timeout{60};
constexpr std::size_t download_part = std::size_t{256} * 1024;
constexpr const char* too_many_connections = "Too many connections from your IP address. Close some, and try again.";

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

/// The answer to plain HTTP on a port that serves TLS. It is temporary, since the server may later run without TLS.
HttpResponse redirect_to_https(const Request& request) {
    const std::string host(request[http::field::host]);
    const auto belongs = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view(".-_:[]").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    const bool can_redirect = !host.empty() && std::ranges::all_of(host, belongs) && request.target().starts_with('/');
    HttpResponse response = plain(can_redirect ? 307 : 400, "This port speaks HTTPS. Begin the URL with https://");
    if (can_redirect) {
        response.headers.emplace_back("Location", "https://" + host + std::string(request.target()));
    }
    return response;
}

}  // namespace

Task<std::optional<HttpSession::Upgrade>> HttpSession::serve() {
    stream_.close_after(context_.options.handshake_timeout,
                        [&handler = context_.handler] { handler.on_rejected("slow_handshake"); });
    if (slot_) {
        stream_.set_address(slot_->ip());
        co_await wait_for_quota(slot_->ip(), ConnectionCost::connection);
    }
    const std::string peers_ip = slot_ ? slot_->ip() : "";
    bool keep_alive = co_await stream_.secure(peers_ip);
    for (int served = 1; keep_alive; ++served) {
        auto request = co_await read_request();
        if (!request) {
            break;
        }
        Client client = identify(*request);
        stream_.set_address(client.address);
        co_await wait_for_quota(client.address, ConnectionCost::request);
        const bool head_only = request->method() == http::verb::head;
        const bool over_limit = !context_.gate.has_room_for(client.address, slot_ && !slot_->is_keep_alive() ? 1 : 0);
        if (over_limit) {
            context_.handler.on_rejected("address_limit");
        }
        if (auto refusal = refuse(*request, over_limit)) {
            co_await respond(std::move(*refusal), head_only, false);
            break;
        }
        if (websocket::is_upgrade(*request)) {
            slot_.emplace(context_.gate, client.address);
            co_return Upgrade{std::move(*request), std::move(client)};
        }
        keep_alive = request->keep_alive() && !over_limit && served < max_requests_per_connection &&
                     (!slot_ || slot_->count_as_keep_alive());
        HttpResponse response = co_await ask_handler(*request, std::move(client), over_limit);
        co_await respond(std::move(response), head_only, keep_alive);
        stream_.close_after(context_.options.handshake_timeout);
    }
    co_return std::nullopt;
}

Task<> HttpSession::wait_for_quota(std::string ip, ConnectionCost cost) {
    if (const auto wait = context_.handler.charge(ip, cost); wait.count() > 0) {
        Timer timer(stream_.get_executor(), wait);
        co_await timer.async_wait(use_task);
    }
}

Task<std::optional<Request>> HttpSession::read_request() {
    http::request_parser<http::empty_body> parser;
    parser.header_limit(context_.options.max_header_bytes);
    const auto [error, size] = co_await http::async_read_header(stream_, buffer_, parser, use_task);
    const bool malformed = error.category() == make_error_code(http::error::bad_method).category() &&
                           error != http::error::end_of_stream && error != http::error::partial_message;
    if (error == http::error::header_limit) {
        context_.handler.on_rejected("large_header");
        co_await respond(plain(431, "The request's header is too large."), false, false);
    } else if (malformed) {
        context_.handler.on_rejected("bad_http");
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

Client HttpSession::identify(const Request& request) const {
    std::string forwarded_for;
    for (auto [field, end] = request.equal_range("X-Forwarded-For"); field != end; ++field) {
        forwarded_for.append(forwarded_for.empty() ? "" : ",").append(field->value());
    }
    constexpr std::array proxy_headers{"X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto",
                                       "X-Real-IP",       "Forwarded",        "Via"};
    return {.address = limit_key(context_.gate.proxies().client_behind(peer_, forwarded_for)),
            .loopback = peer_.is_loopback(),
            .proxied = std::ranges::any_of(proxy_headers, [&](const char* name) { return request.count(name) > 0; })};
}

std::optional<HttpResponse> HttpSession::refuse(const Request& request, bool over_limit) {
    const auto refusal = [&](std::string_view cause, unsigned status, const char* sentence) {
        context_.handler.on_rejected(cause);
        return plain(status, sentence);
    };
    if (request.count(http::field::host) > 1 || (request.count(http::field::host) == 0 && request.version() > 10)) {
        return refusal("bad_http", 400, "An HTTP/1.1 request must have one Host header.");
    }
    if (!context_.options.tls_certificate.empty() && !stream_.is_secure()) {
        return redirect_to_https(request);
    }
    if (!websocket::is_upgrade(request)) {
        return std::nullopt;
    }
    if (over_limit) {
        return plain(429, too_many_connections);
    }
    if (!context_.handler.is_socket_path(request.target())) {
        return plain(404, "There is no WebSocket here. It is at /ws.");
    }
    if (context_.is_full) {
        return refusal("server_full", 503, "This server is full. Try again later.");
    }
    if (request.count(http::field::origin) > 0 &&
        !context_.gate.allows_origin(request[http::field::origin], request[http::field::host],
                                     request["X-Forwarded-Host"])) {
        return refusal("foreign_origin", 403,
                       "Pages from that origin may not connect. The operator can allow it with --allow-origin.");
    }
    return std::nullopt;
}

Task<HttpResponse> HttpSession::ask_handler(const Request& request, Client client, bool over_limit) {
    const HttpRequest asked{std::string(request.method_string()),
                            std::string(request.target()),
                            std::string(request[http::field::host]),
                            std::string(request[http::field::if_none_match]),
                            takes_gzip(request[http::field::accept_encoding]),
                            stream_.is_secure() || request["X-Forwarded-Proto"] == "https",
                            std::move(client),
                            over_limit ? too_many_connections : ""};
    const auto response = std::make_shared<std::optional<HttpResponse>>();
    const auto answered = std::make_shared<Timer>(stream_.get_executor(), Timer::clock_type::now() + handler_timeout);
    context_.handler.on_request(asked, [response, answered](HttpResponse given) {
        *response = std::move(given);
        answered->cancel();
    });
    if (!*response) {
        co_await answered->async_wait(use_task);
    }
    co_return std::move(*response).value_or(plain(503, "The server cannot answer right now. Try again."));
}

Task<> HttpSession::respond(HttpResponse response, bool head_only, bool keep_alive) {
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
    if (stream_.is_congested()) {
        const std::size_t size = std::string(std::move(message.body())).size();  // Frees it: the outbox has a copy.
        stream_.close_after(download_timeout * (1 + size / download_part));
        co_await stream_.drain();
    }
}

}  // namespace marienbad::net
