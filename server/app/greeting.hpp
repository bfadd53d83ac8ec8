#pragma once

#include "server/app/options.hpp"
#include "server/net/server.hpp"

namespace marienbad::app {

/// Prints where the server listens and how to play on it. In a terminal it adds a QR code for friends' phones.
void print_greeting(const Options& options, const net::Server& server);

}  // namespace marienbad::app
