#pragma once

#include <functional>
#include <memory>
#include <string>

#include "client-cli/connection/address.hpp"
#include "client-cli/loop.hpp"

namespace marienbad::client {

/// One WebSocket to a server, plain or over TLS. It keeps Beast out of the rest of the client.
class Channel {
public:
    struct Callbacks {
        std::function<void()> on_open;
        std::function<void(std::string_view)> on_message;
        /// Called once when the connection closes or fails to open, with a sentence for the user and the WebSocket
        /// close code, or 0.
        std::function<void(std::string, int)> on_close;
    };

    /// Starts to connect. The connection is closed if the server is silent for 20 s.
    Channel(Loop& loop, const ServerAddress& server, const ConnectionOptions& options, Callbacks callbacks);
    /// Closes the connection. No callback runs afterwards.
    ~Channel();
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;

    void send(std::string message);

private:
    class Impl;
    std::shared_ptr<Impl> impl_;
};

}  // namespace marienbad::client
