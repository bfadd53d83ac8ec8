#pragma once

#include <functional>

#include "server/net/gate.hpp"
#include "server/net/handler.hpp"

namespace marienbad::net {

class ReaderPool;

/// What all of a server's connections use.
struct ServerContext {
    const Options& options;
    Gate& gate;
    Handler& handler;
    ReaderPool& readers;
    std::function<void(ConnectionId)> forget;  ///< The last thing that a connection does.
    bool is_full = false;                      ///< The server has all the connections that it takes.
};

}  // namespace marienbad::net
