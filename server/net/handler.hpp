#pragma once

// What the network layer tells the application. It knows WebSockets and HTTP, and nothing of what they carry.

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace marienbad::net {

enum class ConnectionId : std::uint64_t {};

/// What a message for many is about.
struct Topic {
    std::uint64_t source = 0;
    /// If it says all that there is to say of something there, which thing. It then replaces any earlier such message.
    std::size_t whole_of = 0;
    bool operator==(const Topic&) const = default;
};

/// Who is at the other end, after allowing for trusted proxies.
struct Client {
    std::string address;    ///< What limits are counted by: an IPv4 address or an IPv6 /64.
    bool loopback = false;  ///< The socket's own peer is on this machine.
    bool proxied = false;   ///< The request shows signs of a proxy, trusted or not.
};

struct HttpRequest {
    std::string method;
    std::string target;
    std::string host;
    std::string if_none_match;
    bool takes_gzip = false;
    Client client;
    /// Why this client is beyond a limit, if it is. It may still be served what it needs to be told so.
    std::string_view refusal;
};

struct HttpResponse {
    unsigned status = 200;
    std::string content_type;
    std::string body;
    std::vector<std::pair<std::string, std::string>> headers{};
};

/// Work that a client causes without sending a message.
enum class Errand : std::uint8_t { noise, request, connection, secure_connection };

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
    /// `respond` is to be called once, now or later.
    virtual void on_request(const HttpRequest& request, std::function<void(HttpResponse)> respond) = 0;
    /// Returns how long the address must wait before that is done for it.
    virtual std::chrono::steady_clock::duration charge(const std::string& ip, Errand errand) = 0;
    /// A connection was refused or cut off. `cause` is one of a few fixed words.
    virtual void on_rejected(std::string_view cause) = 0;
};

}  // namespace marienbad::net
