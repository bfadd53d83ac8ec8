#pragma once

#include <map>

#include "server/app/backend.hpp"
#include "server/app/logging.hpp"
#include "server/app/metrics.hpp"

namespace marienbad::app {

/// Tells the metrics what one of the threads that read spends its time on, and the log why its reads fail.
class ReadWatch {
public:
    /// `queue` names the thread in the log and the metrics.
    ReadWatch(std::string queue, ReadThread& thread, Metrics& metrics, QuietLog& log);

private:
    void record(const ReadThread::Outcome& outcome);

    std::string queue_;
    Metrics& metrics_;
    QuietLog& log_;
    /// The time spent on each purpose. It is halved now and then, so that what was recent counts most.
    std::map<std::string_view, Metrics::Duration> recent_;
    core::Instant next_halving_;
};

}  // namespace marienbad::app
