#pragma once

#include <chrono>
#include <optional>

#include "server/app/metrics.hpp"
#include "server/app/options.hpp"
#include "server/core/limits/storage.hpp"
#include "server/store/worker.hpp"

namespace marienbad::app {

/// Measures the room that the database has left, and tells the core, the log and the metrics when there is little.
class DiskWatch {
public:
    static constexpr std::chrono::seconds interval{2};

    DiskWatch(const Options& options, store::Worker& worker, core::Storage& storage, Metrics& metrics)
        : options_(options), worker_(worker), storage_(storage), metrics_(metrics) {}

    /// Starts a measurement on the worker's thread. Call it every `interval`.
    void check();

private:
    struct Measurement {
        std::optional<std::uintmax_t> free_bytes;  ///< Empty for PostgreSQL, whose disk the server cannot see.
        std::uintmax_t disk_bytes = 0;
        std::uintmax_t database_bytes = 0;  ///< Zero unless the database's size has a limit.
    };

    [[nodiscard]] std::string why_low(const Measurement& found) const;
    void record(const Measurement& found);

    const Options& options_;
    store::Worker& worker_;
    core::Storage& storage_;
    Metrics& metrics_;
    bool checking_ = false;
    bool failing_ = false;
};

}  // namespace marienbad::app
