#include "server/net/address.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <memory>
#include <stdexcept>

#include <boost/asio/ip/tcp.hpp>
#include <ifaddrs.h>
#include <net/if.h>

namespace marienbad::net {
namespace {

namespace ip = boost::asio::ip;

ip::address_v6 widened(const Address& address) {
    return address.is_v4() ? ip::make_address_v6(ip::v4_mapped, address.to_v4()) : address.to_v6();
}

ip::address_v6 masked(const ip::address_v6& address, unsigned prefix) {
    auto bytes = address.to_bytes();
    for (auto& byte : bytes) {
        const unsigned kept = std::min(prefix, 8U);
        byte &= static_cast<unsigned char>(0xFF00U >> kept);
        prefix -= kept;
    }
    return ip::address_v6(bytes);
}

/// Parses one entry of X-Forwarded-For. Some proxies add a port to the IP address.
std::optional<Address> parse_forwarded(std::string_view entry) {
    entry.remove_prefix(std::min(entry.find_first_not_of(" \t"), entry.size()));
    entry = entry.substr(0, entry.find_first_of(" \t"));
    if (entry.starts_with('[')) {
        entry = entry.substr(1, entry.find(']') - 1);
    } else if (std::ranges::count(entry, ':') == 1) {
        entry = entry.substr(0, entry.find(':'));
    }
    boost::system::error_code error;
    const Address address = ip::make_address(entry, error);
    return error ? std::nullopt : std::optional{unmapped(address)};
}

}  // namespace

Address unmapped(const Address& address) {
    return address.is_v6() && address.to_v6().is_v4_mapped() ? ip::make_address_v4(ip::v4_mapped, address.to_v6())
                                                             : address;
}

std::string limit_key(const Address& address) {
    const Address plain = unmapped(address);
    return plain.is_v4() ? plain.to_string() : masked(plain.to_v6(), 64).to_string() + "/64";
}

TrustedProxies::TrustedProxies(const std::vector<std::string>& networks) {
    for (const std::string& network : networks) {
        const std::size_t slash = network.find('/');
        boost::system::error_code error;
        const Address address = ip::make_address(network.substr(0, slash), error);
        const unsigned width = address.is_v4() ? 32 : 128;
        unsigned prefix = width;
        const char* end = network.data() + network.size();
        const bool bad_prefix = slash != std::string::npos && std::from_chars(&network[slash + 1], end, prefix) !=
                                                                  std::from_chars_result{end, std::errc{}};
        if (error || bad_prefix || prefix > width) {
            throw std::invalid_argument("--trusted-proxy: \"" + network +
                                        "\" is not an IP address or a network such as 10.0.0.0/8.");
        }
        prefix += 128 - width;
        networks_.emplace_back(masked(widened(address), prefix), prefix);
    }
}

bool TrustedProxies::contains(const Address& address) const {
    return std::ranges::any_of(
        networks_, [&](const auto& network) { return masked(widened(address), network.second) == network.first; });
}

Address TrustedProxies::client_behind(const Address& peer, std::string_view forwarded_for) const {
    Address client = unmapped(peer);
    while (contains(client) && !forwarded_for.empty()) {
        const std::size_t comma = forwarded_for.rfind(',');
        const auto entry = parse_forwarded(forwarded_for.substr(comma + 1));
        if (!entry) {
            break;
        }
        client = *entry;
        forwarded_for = forwarded_for.substr(0, comma == std::string_view::npos ? 0 : comma);
    }
    return client;
}

std::string url_host(const Address& address) {
    return address.is_v6() ? '[' + address.to_string() + ']' : address.to_string();
}

std::vector<std::string> reachable_hosts() {
    ifaddrs* first = nullptr;
    if (::getifaddrs(&first) != 0) {
        return {};
    }
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, ::freeifaddrs);
    std::vector<std::string> hosts;
    for (const int family : {AF_INET, AF_INET6}) {
        for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
            if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != family ||
                (each->ifa_flags & IFF_RUNNING) == 0) {
                continue;
            }
            ip::tcp::endpoint endpoint;
            std::memcpy(endpoint.data(), each->ifa_addr,
                        family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6));
            const Address address = endpoint.address();
            if (!address.is_loopback() && !(address.is_v6() && address.to_v6().is_link_local())) {
                hosts.push_back(url_host(address));
            }
        }
    }
    return hosts;
}

}  // namespace marienbad::net
