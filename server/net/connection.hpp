#pragma once

#include <memory>
#include <optional>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/net/buffered_stream.hpp"
#include "server/net/gate.hpp"
#include "server/net/handler.hpp"

namespace marienbad::net {

/// One client, from accept to close: HTTP requests, and perhaps a WebSocket after them.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    struct Shared {
        const Options& options;
        Gate& gate;
        Handler& handler;
        bool crowded = false;  ///< The server has all the connections that it takes.
    };

    Connection(ConnectionId id, Address peer, Socket socket, std::shared_ptr<asio::ssl::context> tls, Shared& shared);

    /// The connection's whole life.
    Task<> run();

    /// Queues a message, and says whether the connection now needs a `flush` that it is not yet promised.
    [[nodiscard]] bool send(std::string_view message);
    void flush();
    /// Starts the closing handshake. A peer that ignores it is cut off.
    void close(std::uint16_t code, std::string_view reason);
    void hold(bool held);
    void probe();
    /// Cuts off a peer that has been silent for two ping intervals. Called `beats_per_ping` times in each.
    void heartbeat(bool with_ping);
    static constexpr int beats_per_ping = 2;

private:
    using Request = boost::beast::http::request<boost::beast::http::empty_body>;
    /// Without permessage-deflate, which would cost each connection more memory than all the rest.
    using WebSocket = boost::beast::websocket::stream<BufferedStream&, false>;

    /// Serves HTTP until the client goes, or upgrades.
    Task<bool> serve_http();
    Task<std::optional<Request>> read_request();
    Task<HttpResponse> ask_handler(const Request& request, Client client, bool over_limit);
    Task<bool> upgrade(const Request& request, Client client);
    Task<> read_messages();
    Task<> linger();

    [[nodiscard]] Client identify(const Request& request) const;
    [[nodiscard]] std::optional<HttpResponse> refuse(const Request& request, bool over_limit);
    Task<> respond(HttpResponse response, bool head_only, bool keep_alive);
    void ping(std::string_view payload);
    void cut_after(std::chrono::milliseconds delay, std::string_view cause);

    // What every message touches comes first, in as few cache lines as it can.
    int silent_beats_ = 0;
    bool held_ = false;
    bool closing_ = false;
    bool probed_ = false;
    bool flush_promised_ = false;
    BufferedStream stream_;
    ConnectionId id_;
    Shared& shared_;
    std::unique_ptr<WebSocket> websocket_;
    boost::beast::flat_buffer buffer_;

    Address peer_;
    std::optional<Gate::Pass> pass_;
    Timer deadline_;
    Timer wake_;  ///< Never expires: cancelling it resumes the coroutine that waits on it.
};

}  // namespace marienbad::net
