#include "tests/bench/load/probes.hpp"

#include <ctime>
#include <fstream>
#include <stdexcept>
#include <string>

#include <unistd.h>

namespace marienbad::load {

std::chrono::nanoseconds cpu_time(int process) {
    clockid_t clock{};
    timespec used{};
    if (process != 0 && (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0)) {
        throw std::runtime_error("there is no process " + std::to_string(process));
    }
    return std::chrono::seconds{used.tv_sec} + std::chrono::nanoseconds{used.tv_nsec};
}

long resident_kib(int process) {
    long size = 0;
    long resident = 0;
    std::ifstream("/proc/" + std::to_string(process) + "/statm") >> size >> resident;
    return resident * sysconf(_SC_PAGESIZE) / 1024;
}

}  // namespace marienbad::load
