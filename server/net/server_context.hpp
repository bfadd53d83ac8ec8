#pragma once

#include <functional>

#include "server/net/gate.hpp"
#include "server/net/handler.hpp"

namespace marienbad::net {

class ReaderPool;

/// What all of a server's connections share.
struct ServerContext {
    const Options& options;
    Gate& gate;
    Handler& handler;
    ReaderPool& readers;
    std::function<void(ConnectionId)> forget;  ///< Removes a closed connection from the server.
    bool is_full = false;                      ///< The server is over its limit on connections.
};

}  // namespace marienbad::net
