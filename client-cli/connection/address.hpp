#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/room_code.hpp"
#include "protocol/values.hpp"

namespace marienbad::client {

inline constexpr std::uint16_t http_port = 80;
inline constexpr std::uint16_t https_port = 443;

struct ServerAddress {
    bool tls = false;
    std::string host = "localhost";  ///< In lower case, without brackets.
    std::uint16_t port = protocol::default_port;
    std::string prefix;  ///< The path that the server is under, such as `/nim`. Empty for the root.
    bool scheme_given = true;
    bool port_given = true;

    /// The host, followed by the port unless it is the scheme's default.
    [[nodiscard]] std::string authority() const;
    /// The base URL, with no trailing slash.
    [[nodiscard]] std::string url() const;
    [[nodiscard]] bool is_loopback() const;
    bool operator==(const ServerAddress&) const = default;
};

struct ConnectionOptions {
    std::string ca_file;
    /// Set if the ssh gateway runs this client for a visitor. The server is told it in X-Forwarded-For.
    std::optional<std::string> visitor_ip;
};

/// Reads a host, host:port, an IPv6 address or a URL.
[[nodiscard]] std::optional<ServerAddress> parse_server(std::string_view text);

/// The room, finished game or tournament that a code or a link refers to. Only a link names a server.
struct Destination {
    protocol::RoomCode room;
    std::optional<ServerAddress> server;
    std::optional<int> game;
    bool is_tournament = false;  ///< Known only from a link. A bare code may be a room's or a tournament's.
};

/// Finds a code or a link in pasted text, even if it is in quotes, in a sentence, in capitals or has other dashes.
/// Returns nothing if the text has no code, or has several different ones.
[[nodiscard]] std::optional<Destination> parse_destination(std::string_view text);

/// Whether `text` has a code or a link that cannot also be a word of eight letters, such as a mistyped command.
[[nodiscard]] bool holds_code(std::string_view text);

}  // namespace marienbad::client
