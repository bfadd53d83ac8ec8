#include "server/net/listen.hpp"

#include <stdexcept>
#include <vector>

#include <boost/asio/ip/v6_only.hpp>
#include <fmt/format.h>

namespace marienbad::net {
namespace {

using asio::ip::tcp;

error_code try_listen(Acceptor& acceptor, const tcp::endpoint& endpoint) {
    try {
        acceptor.open(endpoint.protocol());
        acceptor.set_option(tcp::acceptor::reuse_address(true));
        if (endpoint.address().is_v6()) {
            acceptor.set_option(asio::ip::v6_only(false));
        }
        // Accepted sockets inherit these two options. TCP_NOTSENT_LOWAT leaves a slow reader's output in the server,
        // where a newer state can replace an older one. The kernel would otherwise take megabytes for each socket.
        acceptor.set_option(tcp::no_delay(true));
        constexpr int kernel_unsent_limit = 16 * 1024;
        ::setsockopt(acceptor.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &kernel_unsent_limit,
                     sizeof kernel_unsent_limit);
        acceptor.bind(endpoint);
        acceptor.listen();
        return {};
    } catch (const boost::system::system_error& failure) {
        error_code ignored;
        acceptor.close(ignored);
        return failure.code();
    }
}

}  // namespace

void listen_on(Acceptor& acceptor, const std::string& host, std::uint16_t port) {
    std::vector<tcp::endpoint> candidates;
    error_code error;
    if (host.empty()) {
        candidates = {{tcp::v6(), port}, {tcp::v4(), port}};  // The second is for a machine with no IPv6.
    } else {
        const bool bracketed = host.starts_with('[') && host.ends_with(']');
        const std::string name = bracketed ? host.substr(1, host.size() - 2) : host;
        tcp::resolver resolver(acceptor.get_executor());
        for (const auto& entry : resolver.resolve(name, std::to_string(port), tcp::resolver::passive, error)) {
            candidates.push_back(entry.endpoint());
        }
    }
    for (const tcp::endpoint& endpoint : candidates) {
        error = try_listen(acceptor, endpoint);
        if (!error || error == asio::error::address_in_use) {
            break;
        }
    }
    if (error) {
        throw std::runtime_error(fmt::format("Cannot listen on port {}{}: {}. Choose another with --port{}.", port,
                                             host.empty() ? "" : " of " + host, error.message(),
                                             host.empty() ? "" : " or --host"));
    }
}

}  // namespace marienbad::net
