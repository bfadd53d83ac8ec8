#pragma once

#include <optional>

#include <boost/beast/core/flat_buffer.hpp>

#include "server/net/buffered_stream.hpp"
#include "server/net/reader.hpp"
#include "server/net/shared.hpp"

namespace marienbad::net {

/// The start of a connection: TLS, and HTTP requests until the client goes or asks for a WebSocket.
class Visit {
public:
    struct Upgrade {
        Request request;
        Client client;
    };

    /// `pass` is the connection's place at its address. One through a proxy has none until it upgrades.
    Visit(BufferedStream& stream, Address peer, std::optional<Gate::Pass>& pass, Shared& shared)
        : stream_(stream), peer_(std::move(peer)), pass_(pass), shared_(shared) {}

    Task<std::optional<Upgrade>> serve();

private:
    Task<std::optional<Request>> read_request();
    Task<HttpResponse> ask_handler(const Request& request, Client client, bool over_limit);
    Task<> respond(HttpResponse response, bool head_only, bool keep_alive);
    /// Waits for as long as the address has to.
    Task<> pay(std::string address, Errand errand);

    [[nodiscard]] Client identify(const Request& request) const;
    [[nodiscard]] std::optional<HttpResponse> refuse(const Request& request, bool over_limit);

    BufferedStream& stream_;
    Address peer_;
    std::optional<Gate::Pass>& pass_;
    Shared& shared_;
    boost::beast::flat_buffer buffer_;
};

}  // namespace marienbad::net
