#include "server/app/read_watch.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace marienbad::app {

ReadWatch::ReadWatch(std::string queue, ReadThread& thread, Metrics& metrics, QuietLog& log)
    : queue_(std::move(queue)), metrics_(metrics), log_(log) {
    metrics_.add_read_queue(queue_);
    thread.on_outcome = [this](const ReadThread::Outcome& outcome) { record(outcome); };
}

void ReadWatch::record(const ReadThread::Outcome& outcome) {
    const core::Instant now = std::chrono::steady_clock::now();
    if (next_halving_ <= now) {
        next_halving_ = now + store::Worker::longest_wait;
        std::ranges::for_each(recent_, [](auto& each) { each.second /= 2; });
    }
    recent_[outcome.purpose] += outcome.took;
    metrics_.count_read(queue_, outcome.purpose, outcome.took);
    if (!outcome.failure) {
        return;
    }
    const std::string_view cause = outcome.has_run ? "database" : "overload";
    metrics_.count_read_failure(queue_, cause);
    const auto busiest = std::ranges::max_element(recent_, {}, [](const auto& each) { return each.second; });
    log_.warn(queue_ + std::string(cause),
              outcome.has_run
                  ? fmt::format("{} are failing: {}", queue_, store::describe(outcome.failure))
                  : fmt::format(R"({} are failing: they wait over {} s for their thread, which is busiest with "{}")",
                                queue_, store::Worker::longest_wait.count(), busiest->first),
              now);
}

}  // namespace marienbad::app
