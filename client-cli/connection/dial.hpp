#pragma once

#include <string>

#include "client-cli/connection/address.hpp"

namespace marienbad::client {

/// A TCP connection, or why there is none.
struct Dialled {
    int descriptor = -1;  ///< The caller's to close.
    std::string failure;
};

/// Connects to the server, trying each of its addresses, or through the proxy that `http_proxy`, `https_proxy`,
/// `all_proxy` and `no_proxy` name. The default server is never reached by proxy. This blocks.
[[nodiscard]] Dialled dial(const ServerAddress& server);

}  // namespace marienbad::client
