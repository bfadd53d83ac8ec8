#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

#include "server/core/limits/limiter.hpp"

namespace marienbad::app {

/// What /metrics reports. docs/operating.md lists it.
class Metrics {
public:
    using Duration = std::chrono::steady_clock::duration;

    struct Levels {
        std::size_t connections = 0;
        std::size_t rooms = 0;
        std::size_t table_entries = 0;
        bool healthy = false;
        std::size_t open_reports = 0;
        std::size_t requests_waiting = 0;
        std::uint64_t messages_skipped = 0;
        std::size_t unsent_bytes = 0;
    };

    Metrics();
    ~Metrics();
    Metrics(const Metrics&) = delete;
    Metrics& operator=(const Metrics&) = delete;

    void count_commit(Duration took, bool stored, std::size_t moves);
    void count_move_latency(Duration took);
    void count_refusal(protocol::ErrorCode code);
    void count_overload(core::Overload cause, std::string_view rule);
    void count_report();
    void count_push(std::string_view outcome);
    void count_rejection(std::string_view cause);
    /// Starts the counts of a thread's failed reads at zero.
    void add_read_queue(const std::string& queue);
    void count_read(const std::string& queue, std::string_view purpose, Duration took);
    void count_read_failure(const std::string& queue, std::string_view cause);
    void set_disk(std::optional<std::uintmax_t> free_bytes, bool is_low);
    [[nodiscard]] std::string report(const Levels& levels);

private:
    struct Instruments;
    std::unique_ptr<Instruments> instruments_;
};

}  // namespace marienbad::app
