#pragma once

#include <cstdint>
#include <string>

#include "server/net/asio.hpp"

namespace marienbad::net {

/// Listens on `host`, or on every interface if it is empty. Throws std::runtime_error with a message for the operator.
void listen_on(Acceptor& acceptor, const std::string& host, std::uint16_t port);

}  // namespace marienbad::net
