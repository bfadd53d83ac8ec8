#pragma once

// The interface from the network layer to the application. The layer knows HTTP and WebSockets, but not the game.

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace marienbad::net {

enum class ConnectionId : std::uint64_t {};

/// What a broadcast is about. `source` identifies where it comes from, such as a room.
struct Topic {
    std::uint64_t source = 0;
    /// Nonzero if the message is a complete snapshot of something. It can then replace earlier ones of the same topic.
    std::size_t whole_of = 0;
    bool operator==(const Topic&) const = default;
};

/// Who is at the other end, after allowing for trusted proxies.
struct Client {
    std::string address;    ///< The key for limits: an IPv4 address or an IPv6 /64.
    bool loopback = false;  ///< The socket's own peer is on this machine.
    bool proxied = false;   ///< The request has a header that proxies add, whether or not the proxy is trusted.
};

struct HttpRequest {
    std::string method;
    std::string target;
    std::string host;
    std::string if_none_match;
    bool takes_gzip = false;
    bool is_https = false;  ///< The client used TLS, to this server or, as X-Forwarded-Proto says, to a proxy.
    Client client;
    /// If the client is over a limit, the explanation. The handler may still serve the page, so that it can show this.
    std::string_view refusal;
};

struct HttpResponse {
    unsigned status = 200;
    std::string content_type;
    std::string body;
    std::vector<std::pair<std::string, std::string>> headers{};
};

/// Work that a client causes without sending a message.
enum class ConnectionCost : std::uint8_t { overhead = 1, request = 2, connection = 3 };

class Handler {
public:
    virtual ~Handler() = default;
    /// Whether a WebSocket may be opened at `target`.
    [[nodiscard]] virtual bool is_socket_path(std::string_view target) const = 0;
    virtual void on_open(ConnectionId connection, const Client& client) = 0;
    virtual void on_message(ConnectionId connection, std::string_view message, bool is_text) = 0;
    /// The connection has answered a `probe`.
    virtual void on_pong(ConnectionId connection) = 0;
    virtual void on_close(ConnectionId connection) = 0;
    /// The handler must call `respond` once, now or later.
    virtual void on_request(const HttpRequest& request, std::function<void(HttpResponse)> respond) = 0;
    /// Charges the work to the IP address's quota, and returns how long to wait before doing that work.
    virtual std::chrono::steady_clock::duration charge(const std::string& ip, ConnectionCost cost) = 0;
    /// The same for the CPU time of a TLS handshake, which has a quota of its own. Charge zero to learn the wait.
    virtual std::chrono::steady_clock::duration charge_handshake(const std::string& ip,
                                                                 std::chrono::nanoseconds cpu_time) = 0;
    /// A connection was refused or dropped. `cause` is one of a few fixed labels, such as "slow_reader".
    virtual void on_rejected(std::string_view cause) = 0;
};

}  // namespace marienbad::net
