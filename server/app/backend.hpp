#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "server/app/options.hpp"
#include "server/core/ports/read_queue.hpp"
#include "server/store/records.hpp"
#include "server/store/sqlite_file.hpp"
#include "server/store/worker.hpp"

namespace marienbad::app {

class ReadThread final : public core::ReadQueue {
public:
    struct Outcome {
        std::string_view purpose;
        std::chrono::steady_clock::duration took{};
        bool has_run = false;  ///< False if the read waited so long for the thread that it was given up.
        std::exception_ptr failure{};
    };

    ReadThread(std::unique_ptr<store::Database> database, store::Worker::Post post)
        : worker_(std::move(database), std::move(post)) {}

    [[nodiscard]] store::Worker& worker() { return worker_; }

    /// Called after each read, on the loop's thread.
    std::function<void(const Outcome&)> on_outcome = [](const Outcome& /*outcome*/) {};

private:
    void submit(std::string_view purpose, std::function<void(store::Database&)> job,
                std::function<void()> done) override;

    store::Worker worker_;
};

/// The store that the options name, with one thread that writes and two that read.
class Backend {
public:
    /// Opens and migrates the database, or throws with a sentence that names the cause.
    Backend(const Options& options, store::Worker::Post post);

    /// See store::server_key. Call this before `start`.
    [[nodiscard]] std::string server_key(const std::string& name, const std::string& fresh);
    /// Loads the open rooms and starts the writing thread. A cluster node loads none here, and adopts rooms later.
    void start(const std::function<void(core::Room)>& adopt);
    /// In a cluster, `epoch` is this node's lease.
    void commit(core::Records records, std::optional<store::Epoch> epoch, store::Worker::Done done);
    [[nodiscard]] ReadThread& reads() { return *reads_; }
    [[nodiscard]] ReadThread& lookups() { return *lookups_; }

private:
    store::Worker::Post post_;
    bool alone_;
    std::optional<store::SqliteFile> file_;
    std::optional<store::Epoch> own_lease_;  ///< The lease of a server that uses PostgreSQL without a cluster.
    std::unique_ptr<store::Database> unstarted_writer_;
    std::unique_ptr<store::Worker> writes_;
    std::unique_ptr<ReadThread> reads_;
    std::unique_ptr<ReadThread> lookups_;
};

/// Implements `marienbad-server import`. Returns the number of rows copied.
std::int64_t import_database(const std::string& sqlite_path, const std::string& postgres_url);

}  // namespace marienbad::app
