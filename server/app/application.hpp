#pragma once

#include "server/app/options.hpp"

namespace marienbad::app {

/// Serves until SIGTERM or SIGINT. Throws, with a sentence that names the cause, if it cannot start.
void serve(const Options& options);

}  // namespace marienbad::app
