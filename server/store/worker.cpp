#include "server/store/worker.hpp"

namespace marienbad::store {

Worker::Worker(std::unique_ptr<Database> database, Post post)
    : database_(std::move(database)), post_(std::move(post)), thread_([this] { run(); }) {}

Worker::~Worker() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void Worker::submit(Job job, Done done) {
    {
        const std::scoped_lock lock(mutex_);
        tasks_.push_back({std::move(job), std::move(done), std::chrono::steady_clock::now()});
    }
    wake_.notify_one();
}

void Worker::run() {
    for (;;) {
        std::unique_lock lock(mutex_);
        if (!wake_.wait_for(lock, rest_interval, [this] { return stopping_ || !tasks_.empty(); })) {
            lock.unlock();
            database_->rest();
            continue;
        }
        if (stopping_) {
            return;
        }
        Task task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();

        std::exception_ptr failure;
        try {
            if (std::chrono::steady_clock::now() - task.submitted > longest_wait) {
                throw Failure("the database is too slow");
            }
            task.job(*database_);
        } catch (const std::exception&) {
            failure = std::current_exception();
        }
        // The job is moved back too, so that its captures are freed by the thread that allocated them.
        post_([task = std::move(task), failure = std::move(failure)] { task.done(failure); });
    }
}

std::string describe(const std::exception_ptr& failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const std::exception& thrown) {
        return thrown.what();
    }
}

}  // namespace marienbad::store
