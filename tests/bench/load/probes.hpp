#pragma once

// The resource use of a process on this machine. Both functions return 0 if the process id is 0.

#include <chrono>

namespace marienbad::load {

/// CPU time in user space and in the kernel, summed over the process's threads.
[[nodiscard]] std::chrono::nanoseconds cpu_time(int process);
[[nodiscard]] long resident_kib(int process);

}  // namespace marienbad::load
