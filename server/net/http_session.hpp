#pragma once

#include <optional>

#include <boost/beast/core/flat_buffer.hpp>

#include "server/net/buffered_stream.hpp"
#include "server/net/reader.hpp"
#include "server/net/server_context.hpp"

namespace marienbad::net {

/// The first phase of a connection: the TLS handshake, then HTTP requests until the client leaves or upgrades.
class HttpSession {
public:
    struct Upgrade {
        Request request;
        Client client;
    };

    /// `slot` counts the connection against its IP address. Behind a trusted proxy it is empty until the upgrade.
    HttpSession(BufferedStream& stream, Address peer, std::optional<Gate::Slot>& slot, ServerContext& context)
        : stream_(stream), peer_(std::move(peer)), slot_(slot), context_(context) {}

    Task<std::optional<Upgrade>> serve();

private:
    Task<std::optional<Request>> read_request();
    Task<HttpResponse> ask_handler(const Request& request, Client client, bool over_limit);
    Task<> respond(HttpResponse response, bool head_only, bool keep_alive);
    /// Charges the work to the IP address, and waits if that address is over its quota.
    Task<> wait_for_quota(std::string ip, ConnectionCost cost);

    [[nodiscard]] Client identify(const Request& request) const;
    [[nodiscard]] std::optional<HttpResponse> refuse(const Request& request, bool over_limit);

    BufferedStream& stream_;
    Address peer_;
    std::optional<Gate::Slot>& slot_;
    ServerContext& context_;
    boost::beast::flat_buffer buffer_;
};

}  // namespace marienbad::net
