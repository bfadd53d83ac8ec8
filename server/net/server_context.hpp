#pragma once

#include <functional>

#include "server/net/backlogs.hpp"
#include "server/net/gate.hpp"
#include "server/net/handler.hpp"

namespace marienbad::net {

class Handshakes;
class ReaderPool;

/// What all of a server's connections share.
struct ServerContext {
    const Options& options;
    Gate& gate;
    Handler& handler;
    ReaderPool& readers;
    Backlogs& backlogs;
    std::function<void(ConnectionId)> forget;  ///< Removes a closed connection from the server.
    Handshakes* handshakes = nullptr;          ///< Null without TLS.
    bool is_full = false;                      ///< The server is over its limit on connections.
    bool is_stopping = false;
};

}  // namespace marienbad::net
