#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/asio/ip/address.hpp>

namespace marienbad::net {

using Address = boost::asio::ip::address;

/// An IPv4 address as such, even if it came through an IPv6 socket.
[[nodiscard]] Address unmapped(const Address& address);

/// What limits are counted by. One household has a whole IPv6 /64, so that is one address.
[[nodiscard]] std::string limit_key(const Address& address);

/// The proxies whose word on a client's address is taken.
class TrustedProxies {
public:
    /// Throws std::invalid_argument, naming the entry, unless each is an address or a network.
    explicit TrustedProxies(const std::vector<std::string>& networks);

    [[nodiscard]] bool contains(const Address& address) const;
    /// The last address in X-Forwarded-For that is not a trusted proxy's: anything before it could be forged.
    [[nodiscard]] Address client_behind(const Address& peer, std::string_view forwarded_for) const;

private:
    std::vector<std::pair<boost::asio::ip::address_v6, unsigned>> networks_;
};

/// This machine's addresses that others could reach, IPv4 first, as they are written in a URL.
[[nodiscard]] std::vector<std::string> reachable_hosts();

/// An address as it is written in a URL.
[[nodiscard]] std::string url_host(const Address& address);

}  // namespace marienbad::net
