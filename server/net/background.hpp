#pragma once

namespace marienbad::net {

/// Makes the calling thread give way to the server's other threads when they share a CPU core.
void lower_thread_priority();

}  // namespace marienbad::net
