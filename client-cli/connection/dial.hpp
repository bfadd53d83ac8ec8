#pragma once

#include <string>

#include "client-cli/connection/address.hpp"

namespace marienbad::client {

/// A TCP connection, or why there is none.
struct Dialled {
    int descriptor = -1;  ///< The caller must close it.
    std::string failure;
};

/// Opens a TCP connection to the server, and blocks until it succeeds or fails. It honours `http_proxy`, `https_proxy`,
/// `all_proxy` and `no_proxy`, except that the default server is always reached directly.
[[nodiscard]] Dialled dial(const ServerAddress& server);

}  // namespace marienbad::client
