#pragma once

// What the kernel says of a process on this machine. Both give 0 for the process 0.

#include <chrono>

namespace marienbad::load {

/// Time on a CPU, in user space and in the kernel, over all its threads.
[[nodiscard]] std::chrono::nanoseconds cpu_time(int process);
[[nodiscard]] long resident_kib(int process);

}  // namespace marienbad::load
