#include "server/net/background.hpp"

#include <tuple>

#include <unistd.h>

namespace marienbad::net {

void lower_thread_priority() {
    std::ignore = ::nice(10);  // On Linux this affects only the calling thread.
}

}  // namespace marienbad::net
