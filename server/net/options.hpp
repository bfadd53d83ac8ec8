#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace marienbad::net {

inline constexpr std::size_t mebibyte = std::size_t{1024} * 1024;

struct Options {
    std::string host;  ///< Empty for every interface.
    std::uint16_t port = 0;
    std::string tls_certificate;
    std::string tls_key;
    std::vector<std::string> trusted_proxies;  ///< IP addresses, or networks such as 10.0.0.0/8.
    std::vector<std::string> allowed_origins;  ///< Besides the server's own; "*" for any.

    std::size_t max_message_bytes = 0;
    std::uint32_t max_header_bytes = 16 * 1024;
    std::size_t max_outbox_bytes = mebibyte;
    std::size_t max_unsent_bytes = 128 * mebibyte;
    std::size_t max_unsent_bytes_per_address = 16 * mebibyte;  ///< 0 for no limit.
    std::size_t max_connections = 50'000;
    std::size_t max_connections_per_address = 400;  ///< 0 for no limit.
    std::chrono::milliseconds handshake_timeout{10'000};
    /// A peer that sends nothing for two of these intervals is disconnected.
    std::chrono::milliseconds ping_interval{20'000};
};

}  // namespace marienbad::net
