#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "server/store/database.hpp"

namespace marienbad::store {

/// A thread that owns one connection and runs jobs on it in order, so that the network thread never blocks.
/// Its queue is bounded by its users: a client connection has one request under way at most.
class Worker {
public:
    using Job = std::function<void(Database&)>;
    /// Receives the exception that the job threw, or null on success.
    using Done = std::function<void(std::exception_ptr)>;
    /// Runs a function on the network thread.
    using Post = std::function<void(std::function<void()>)>;

    /// A job that has been queued this long fails without running, so that timeouts do not pile up on a hung database.
    static constexpr std::chrono::seconds longest_wait{3};
    static constexpr std::chrono::seconds rest_interval{1};

    Worker(std::unique_ptr<Database> database, Post post);
    /// Waits for the job under way, and drops the rest.
    ~Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// Runs `job` on the worker's thread, then `done` on the network thread.
    void submit(Job job, Done done);

private:
    struct Task {
        Job job;
        Done done;
        std::chrono::steady_clock::time_point submitted;
    };

    void run();

    std::unique_ptr<Database> database_;
    Post post_;
    std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<Task> tasks_;
    bool stopping_ = false;
    std::thread thread_;
};

[[nodiscard]] std::string describe(const std::exception_ptr& failure);

}  // namespace marienbad::store
