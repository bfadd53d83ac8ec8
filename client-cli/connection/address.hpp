#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/room_code.hpp"
#include "protocol/values.hpp"

namespace marienbad::client {

struct ServerAddress {
    bool tls = false;
    std::string host = "localhost";  ///< In lower case, without brackets.
    std::uint16_t port = protocol::default_port;
    std::string prefix;  ///< Empty, or such as `/nim`.
    bool scheme_given = true;
    bool port_given = true;

    /// The host, and the port unless it is the scheme's own.
    [[nodiscard]] std::string authority() const;
    /// What links start with.
    [[nodiscard]] std::string url() const;
    [[nodiscard]] bool is_loopback() const;
    bool operator==(const ServerAddress&) const = default;
};

/// Reads a host, host:port, an IPv6 address or a URL.
[[nodiscard]] std::optional<ServerAddress> parse_server(std::string_view text);

/// A room or one of its games, as a code or as a link that names its own server.
struct Destination {
    protocol::RoomCode room;
    std::optional<ServerAddress> server;
    std::optional<int> game;
    bool is_tournament = false;  ///< Its link says so. A bare code could be either.
};

/// Finds one in whatever a chat program or a person has made of it: in quotes, in a sentence, in capitals, with other
/// dashes. Empty if there is none, or if there are several that differ.
[[nodiscard]] std::optional<Destination> parse_destination(std::string_view text);

}  // namespace marienbad::client
