#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/asio/ip/address.hpp>

namespace marienbad::net {

using Address = boost::asio::ip::address;

/// Turns an IPv4-mapped IPv6 address (::ffff:192.0.2.1) into IPv4. Returns any other IP address unchanged.
[[nodiscard]] Address unmapped(const Address& address);

/// The key for limits on an IP address. For IPv6 it is the /64 network, since one household has a whole /64.
[[nodiscard]] std::string limit_key(const Address& address);

/// The proxies whose X-Forwarded-For header is believed.
class TrustedProxies {
public:
    /// Throws std::invalid_argument, naming the entry, if an entry is neither an IP address nor a network.
    explicit TrustedProxies(const std::vector<std::string>& networks);

    [[nodiscard]] bool contains(const Address& address) const;
    /// The last IP address in X-Forwarded-For that is not a trusted proxy's. The client could forge earlier ones.
    [[nodiscard]] Address client_behind(const Address& peer, std::string_view forwarded_for) const;

private:
    std::vector<std::pair<boost::asio::ip::address_v6, unsigned>> networks_;
};

/// This machine's IP addresses that other machines could reach, IPv4 first, formatted by `url_host`.
[[nodiscard]] std::vector<std::string> reachable_hosts();

/// An IP address as it is written in a URL, where IPv6 needs brackets.
[[nodiscard]] std::string url_host(const Address& address);

}  // namespace marienbad::net
