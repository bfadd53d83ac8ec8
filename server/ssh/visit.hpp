#pragma once

#include <string>

#include "server/ssh/connection.hpp"
#include "server/ssh/options.hpp"
#include "server/ssh/state_folder.hpp"

namespace marienbad::ssh {

/// Serves one connection from its first byte to its last. It blocks, so it runs in a process of its own.
void serve_visitor(const Options& options, const StateFolder& state, ssh_bind settings, int socket,
                   const std::string& ip_address);

}  // namespace marienbad::ssh
